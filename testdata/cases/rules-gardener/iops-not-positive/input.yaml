apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
kind: WorkerConfig
metadata: {name: zero}
volume: {iops: 0}
---
apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
kind: WorkerConfig
metadata: {name: one}
volume: {iops: 1}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: every-entry, namespace: garden-ml}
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
        dataVolumes: [{name: a, size: 50Gi}]
        providerConfig:
          apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
          kind: WorkerConfig
          dataVolumes: [{name: a, iops: -1}, {name: a, iops: 0}, {name: b, iops: 0}]
