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
  cloudProfile: {kind: NamespacedCloudProfile, name: ml}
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
        machine: {type: p5.48xlarge}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
---
apiVersion: core.gardener.cloud/v1beta1
kind: NamespacedCloudProfile
metadata: {name: ml, namespace: garden-ml}
spec:
  parent: {kind: CloudProfile, name: aws}
  machineTypes: [{name: p5.48xlarge, cpu: 192, gpu: 8, memory: 2Ti}]
