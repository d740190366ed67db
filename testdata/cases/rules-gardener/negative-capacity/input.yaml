apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
kind: WorkerConfig
metadata: {name: memory}
nodeTemplate: {capacity: {cpu: 0, gpu: 0, memory: -1Gi}}
---
apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
kind: WorkerConfig
metadata: {name: other}
nodeTemplate: {capacity: {ephemeral-storage: -1Gi}}
---
apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
kind: WorkerConfig
metadata: {name: zero}
nodeTemplate: {capacity: {cpu: 0, gpu: 0, memory: 0}}
