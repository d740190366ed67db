apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: architecture}
spec:
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: us-east-1a}]}}
    workers:
      - name: gpu
        minimum: 1
        maximum: 2
        machine: {type: g5g.xlarge, architecture: aarch64}
        zones: [us-east-1a]
        volume: {type: gp3, size: 50Gi}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: no-room}
spec:
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: us-east-1a}]}}
    workers:
      - name: gpu
        minimum: 1
        maximum: 2
        machine: {type: g5g.xlarge, architecture: arm64}
        zones: [us-east-1a]
        volume: {type: gp3, size: 50Gi}
        maxSurge: 0%
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: in-place}
spec:
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: us-east-1a}]}}
    workers:
      - name: gpu
        minimum: 1
        maximum: 2
        machine: {type: g5g.xlarge, architecture: arm64}
        zones: [us-east-1a]
        volume: {type: gp3, size: 50Gi}
        maxSurge: 0
        updateStrategy: AutoInPlaceUpdate
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: sysctl}
spec:
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: us-east-1a}]}}
    workers:
      - name: gpu
        minimum: 1
        maximum: 2
        machine: {type: g5g.xlarge, architecture: arm64}
        zones: [us-east-1a]
        volume: {type: gp3, size: 50Gi}
        sysctls: {vm.swappiness: ''}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: long-name}
spec:
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: us-east-1a}]}}
    workers:
      - name: gpu
        minimum: 1
        maximum: 2
        machine: {type: g5g.xlarge, architecture: arm64}
        zones: [us-east-1a]
        volume: {type: gp3, size: 50Gi}
        dataVolumes: [{name: sixteen-letters1, type: gp3, size: 50Gi}]
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: short-name}
spec:
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: us-east-1a}]}}
    workers:
      - name: gpu
        minimum: 1
        maximum: 2
        machine: {type: g5g.xlarge, architecture: arm64}
        zones: [us-east-1a]
        volume: {type: gp3, size: 50Gi}
        dataVolumes: [{name: fifteen-letters, type: gp3, size: 50Gi}]
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: high-card}
spec:
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: us-east-1a}]}}
    workers:
      - name: gpu
        minimum: 1
        maximum: 2
        machine: {type: g5g.xlarge, architecture: arm64}
        zones: [us-east-1a]
        volume: {type: gp3, size: 50Gi}
        providerConfig:
          apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
          kind: WorkerConfig
          networkInterfaces: [{networkCardIndex: 300}]
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: same-card}
spec:
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: us-east-1a}]}}
    workers:
      - name: gpu
        minimum: 1
        maximum: 2
        machine: {type: g5g.xlarge, architecture: arm64}
        zones: [us-east-1a]
        volume: {type: gp3, size: 50Gi}
        providerConfig:
          apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
          kind: WorkerConfig
          networkInterfaces: [{type: efa}, {networkCardIndex: 0}]
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: other-cards}
spec:
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: us-east-1a}]}}
    workers:
      - name: gpu
        minimum: 1
        maximum: 2
        machine: {type: g5g.xlarge, architecture: arm64}
        zones: [us-east-1a]
        volume: {type: gp3, size: 50Gi}
        providerConfig:
          apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
          kind: WorkerConfig
          networkInterfaces: [{type: efa}, {deviceIndex: 1}, {networkCardIndex: 255}]
