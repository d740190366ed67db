# Gardener accepts this Shoot. AWS then refuses the volume, and the pool gets no nodes.
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata:
  name: training
  namespace: garden-ml
spec:
  cloudProfile: {name: aws}
  region: eu-central-1
  provider:
    type: aws
    infrastructureConfig:
      networks:
        zones: [{name: eu-central-1a}]
    workers:
      - name: gpu
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 4
        zones: [eu-central-1a]
        volume: {type: gp3, size: 200Gi}
        providerConfig:
          apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
          kind: WorkerConfig
          volume: {throughput: 1000}
