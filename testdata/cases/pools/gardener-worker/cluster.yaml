apiVersion: v1
kind: Node
metadata:
  name: system-1
  labels: {worker.gardener.cloud/pool: system}
status:
  allocatable: {cpu: 4, memory: 16Gi}
---
apiVersion: extensions.gardener.cloud/v1alpha1
kind: Worker
metadata: {name: ml, namespace: shoot--ml}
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
      nodeTemplate: {capacity: {cpu: 48, gpu: 4, memory: 192Gi}}
    - {name: system, machineType: m7g.xlarge, minimum: 1, maximum: 1}
