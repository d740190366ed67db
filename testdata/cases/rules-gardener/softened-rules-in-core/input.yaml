apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
kind: WorkerConfig
metadata: {name: empty-arn}
iamInstanceProfile: {arn: ""}
---
apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
kind: WorkerConfig
metadata: {name: partial}
nodeTemplate: {capacity: {cpu: 48, memory: 192Gi}}
---
apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
kind: WorkerConfig
metadata: {name: whole}
nodeTemplate: {capacity: {cpu: 48, gpu: 0, memory: 192Gi}}
