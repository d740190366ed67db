apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: newer, namespace: garden-ml}
spec:
  region: eu-central-1
  kubernetes: {version: 1.34.0}
  provider:
    type: aws
    infrastructureConfig:
      apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
      kind: InfrastructureConfig
      networks:
        zones:
        - {name: eu-central-1a}
    workers:
    - name: gpu
      minimum: 0
      maximum: 4
      machine: {type: p5.48xlarge}
      zones: [eu-central-1a]
      volume: {type: gp3, size: 100Gi}
      providerConfig:
        apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
        kind: WorkerConfig
        instanceMarketOptions: {marketType: savings-block}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: case, namespace: garden-ml}
spec:
  region: eu-central-1
  kubernetes: {version: 1.34.0}
  provider:
    type: aws
    infrastructureConfig:
      apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
      kind: InfrastructureConfig
      networks:
        zones:
        - {name: eu-central-1a}
    workers:
    - name: gpu
      minimum: 0
      maximum: 4
      machine: {type: p5.48xlarge}
      zones: [eu-central-1a]
      volume: {type: gp3, size: 100Gi}
      providerConfig:
        apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
        kind: WorkerConfig
        instanceMarketOptions: {marketType: On-Demand}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: empty, namespace: garden-ml}
spec:
  region: eu-central-1
  kubernetes: {version: 1.34.0}
  provider:
    type: aws
    infrastructureConfig:
      apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
      kind: InfrastructureConfig
      networks:
        zones:
        - {name: eu-central-1a}
    workers:
    - name: gpu
      minimum: 0
      maximum: 4
      machine: {type: p5.48xlarge}
      zones: [eu-central-1a]
      volume: {type: gp3, size: 100Gi}
      providerConfig:
        apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
        kind: WorkerConfig
        instanceMarketOptions: {marketType: ""}
