apiVersion: v1
kind: Node
metadata:
  name: gpu-1
  labels: {worker.gardener.cloud/pool: gpu, nvidia.com/gpu.product: NVIDIA-A10G}
status:
  allocatable: {cpu: 47, memory: 180Gi, ephemeral-storage: 180Gi, nvidia.com/gpu: 4}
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
      - name: gpu
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 2
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
---
apiVersion: core.gardener.cloud/v1beta1
kind: CloudProfile
metadata: {name: aws}
spec:
  machineTypes:
    - {name: g5.12xlarge, cpu: 48, gpu: 4, memory: 192Gi}
    - {name: m7g.xlarge, cpu: 4, gpu: 0, memory: 16Gi, architecture: arm64}
