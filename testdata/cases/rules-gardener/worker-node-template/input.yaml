apiVersion: extensions.gardener.cloud/v1alpha1
kind: Worker
metadata: {name: gap, namespace: shoot--ml}
spec:
  type: aws
  region: eu-1
  pools:
    - name: gpu
      machineType: g5.12xlarge
      machineImage: {name: gardenlinux, version: 1877.4.0}
      minimum: 0
      maximum: 2
      zones: [eu-1a]
      nodeTemplate: {capacity: {cpu: 48, memory: 192Gi}}
---
apiVersion: extensions.gardener.cloud/v1alpha1
kind: Worker
metadata: {name: filled, namespace: shoot--ml}
spec:
  type: aws
  region: eu-1
  pools:
    - name: gpu
      machineType: g5.12xlarge
      machineImage: {name: gardenlinux, version: 1877.4.0}
      minimum: 0
      maximum: 2
      zones: [eu-1a]
      nodeTemplate: {capacity: {cpu: 48, memory: 192Gi}}
      providerConfig:
        apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
        kind: WorkerConfig
        nodeTemplate: {capacity: {gpu: 4}}
