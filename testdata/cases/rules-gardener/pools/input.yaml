apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: volumes, namespace: garden-ml}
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
      - name: b
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {size: 1Ti}
        dataVolumes: [{name: a, type: gp3}, {name: a, type: gp3, size: 5Gi}]
        kubeletDataVolumeName: kubelet
      - name: c
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
        dataVolumes:
          - {name: d0, type: gp3, size: 5Gi}
          - {name: d1, type: gp3, size: 5Gi}
          - {name: d2, type: gp3, size: 5Gi}
          - {name: d3, type: gp3, size: 5Gi}
          - {name: d4, type: gp3, size: 5Gi}
          - {name: d5, type: gp3, size: 5Gi}
          - {name: d6, type: gp3, size: 5Gi}
          - {name: d7, type: gp3, size: 5Gi}
          - {name: d8, type: gp3, size: 5Gi}
          - {name: d9, type: gp3, size: 5Gi}
          - {name: d10, type: gp3, size: 5Gi}
          - {name: d11, type: gp3, size: 5Gi}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: zones, namespace: garden-ml}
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
        volume: {type: gp3, size: 200Gi}
      - name: b
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 4
        zones: [eu-1a, eu-1c]
        volume: {type: gp3, size: 200Gi}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: no-infrastructure, namespace: garden-ml}
spec:
  region: eu-1
  cloudProfile: {name: aws}
  provider:
    type: aws
    workers:
      - name: gpu
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: names, namespace: garden-ml}
spec:
  region: eu-1
  cloudProfile: {name: aws}
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: eu-1a}, {name: eu-1b}]}}
    workers:
      - name: gpu-h100-training
        machine: {type: g5.12xlarge}
        minimum: 2
        maximum: 1
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
      - name: GPU
        machine: {type: g5.12xlarge}
        minimum: -1
        maximum: 1
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
      - name: a
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
        labels: {model: a/b}
      - name: a
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
        taints: [{key: gpu}]
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: fine, namespace: garden-ml}
spec:
  region: eu-1
  cloudProfile: {name: aws}
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: eu-1a}, {name: eu-1b}]}}
    workers:
      - name: gpu-h100-train1
        machine: {type: g5.12xlarge}
        minimum: 0
        maximum: 0
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
        dataVolumes: [{name: scratch, type: gp3, size: 500Gi}]
        kubeletDataVolumeName: scratch
---
apiVersion: extensions.gardener.cloud/v1alpha1
kind: Worker
metadata: {name: worker, namespace: shoot--ml}
spec:
  type: aws
  region: eu-1
  pools:
    - {name: gpu, machineImage: {name: gardenlinux}, nodeTemplate: {capacity: {cpu: -1, gpu: 0, memory: 1Gi}}}
