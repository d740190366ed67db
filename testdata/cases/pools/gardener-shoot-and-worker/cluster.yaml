apiVersion: v1
kind: Node
metadata:
  name: system-1
  labels: {worker.gardener.cloud/pool: system}
status:
  allocatable: {cpu: 4, memory: 16Gi}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: ml, namespace: garden-ml}
spec:
  region: eu-1
  cloudProfile: {name: aws}
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: eu-1a}, {name: eu-1b}]}}
    workers:
      - name: system
        machine: {type: m7g.xlarge}
        minimum: 1
        maximum: 1
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
      - name: gpu
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 2
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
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
