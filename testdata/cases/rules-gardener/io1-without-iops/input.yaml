apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: root, namespace: garden-ml}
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
        volume: {type: io1, size: 100Gi}
        providerConfig:
          apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
          kind: WorkerConfig
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: no-entry, namespace: garden-ml}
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
        dataVolumes: [{name: a, type: gp3, size: 50Gi}, {name: b, type: io1, size: 50Gi}]
        providerConfig:
          apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
          kind: WorkerConfig
          dataVolumes: [{name: a}]
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: no-config, namespace: garden-ml}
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
        volume: {type: io1, size: 100Gi}
---
apiVersion: extensions.gardener.cloud/v1alpha1
kind: Worker
metadata: {name: worker, namespace: shoot--ml}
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
      volume: {type: io1, size: 100Gi}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: given, namespace: garden-ml}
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
        volume: {type: io1, size: 100Gi}
        providerConfig:
          apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
          kind: WorkerConfig
          volume: {iops: 5000}
