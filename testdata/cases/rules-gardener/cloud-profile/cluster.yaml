apiVersion: core.gardener.cloud/v1beta1
kind: CloudProfile
metadata: {name: aws}
spec:
  machineTypes:
    - {name: g5.12xlarge, cpu: 48, gpu: 4, memory: 192Gi}
    - {name: m7g.xlarge, cpu: 4, gpu: 0, memory: 16Gi, architecture: arm64}
  providerConfig:
    machineImages:
      - name: gardenlinux
        versions:
          - {version: 1877.4.0, regions: [{name: eu-1, ami: ami-1}]}
          - {version: 1900.0.0, capabilityFlavors: [{capabilities: {architecture: [arm64]}, regions: [{name: eu-1, ami: ami-2}]}]}
---
apiVersion: core.gardener.cloud/v1beta1
kind: NamespacedCloudProfile
metadata: {name: ml, namespace: garden-ml}
spec:
  parent: {kind: CloudProfile, name: aws}
  machineTypes: [{name: p5.48xlarge, cpu: 192, gpu: 8, memory: 2Ti}]
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: stored, namespace: garden-ml}
spec:
  region: eu-1
  cloudProfile: {name: aws}
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: eu-1a}, {name: eu-1b}]}}
    workers:
      - name: gpu
        machine: {type: g5.12xlarge, image: {name: gardenlinux, version: "1500.0.0"}}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
