apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
kind: WorkerConfig
metadata: {name: twice}
dataVolumes: [{name: a}, {name: b}, {name: a}]
---
apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
kind: WorkerConfig
metadata: {name: once}
dataVolumes: [{name: a}, {name: b}]
