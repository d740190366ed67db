apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: unknown-field, namespace: garden-ml}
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
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
        providerConfig:
          apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
          kind: WorkerConfig
          volume: {iop: 6000}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: wrong-type, namespace: garden-ml}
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
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
        providerConfig:
          apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
          kind: WorkerConfig
          volume: {iops: 3000000000}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: huge, namespace: garden-ml}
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
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
        providerConfig:
          apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
          kind: WorkerConfig
          nodeTemplate: {capacity: {cpu: "1e-999999999"}}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: no-kind, namespace: garden-ml}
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
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
        providerConfig: {volume: {iops: 6000}}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: not-a-map, namespace: garden-ml}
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
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
        providerConfig: fast
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: azure, namespace: garden-ml}
spec:
  region: eu-1
  cloudProfile: {name: aws}
  provider:
    type: azure
    infrastructureConfig: {networks: {zones: [{name: 1}]}}
    workers:
      - name: gpu
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 4
        zones: ["1"]
        volume: {type: Premium_LRS, size: 50Gi}
        providerConfig: {kind: WorkerConfig, volume: fast}
