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
        maximum: 4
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
---
apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-status, namespace: kube-system}
