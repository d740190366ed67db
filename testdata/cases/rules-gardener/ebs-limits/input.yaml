apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: beyond, namespace: garden-ml}
spec:
  region: eu-1
  cloudProfile: {name: aws}
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: eu-1a}, {name: eu-1b}]}}
    workers:
      - name: a
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: io2, size: 100Gi}
      - name: b
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: st1, size: 100Gi}
      - name: c
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 500Gi}
        providerConfig:
          apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
          kind: WorkerConfig
          volume: {iops: 80001, throughput: 2001}
      - name: d
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp2, size: 100Gi}
        providerConfig:
          apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
          kind: WorkerConfig
          volume: {iops: 3000, throughput: 250}
      - name: e
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: io1, size: 100Gi}
        providerConfig:
          apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
          kind: WorkerConfig
          volume: {iops: 5001}
      - name: f
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 100Gi}
        providerConfig:
          apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
          kind: WorkerConfig
          volume: {throughput: 751}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: at-the-limits, namespace: garden-ml}
spec:
  region: eu-1
  cloudProfile: {name: aws}
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: eu-1a}, {name: eu-1b}]}}
    workers:
      - name: a
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 1Gi}
        providerConfig:
          apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
          kind: WorkerConfig
          volume: {iops: 3000, throughput: 750}
      - name: b
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 160Gi}
        providerConfig:
          apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
          kind: WorkerConfig
          volume: {iops: 80000, throughput: 2000}
      - name: c
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: io2, size: 4Gi}
        providerConfig:
          apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
          kind: WorkerConfig
          volume: {iops: 4000}
      - name: d
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: sc1, size: 125Gi}
      - name: e
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp4, size: 1Gi}
        providerConfig:
          apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
          kind: WorkerConfig
          volume: {iops: 1, throughput: 1}
