apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: type, namespace: garden-ml}
spec:
  region: eu-1
  cloudProfile: {name: aws}
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: eu-1a}, {name: eu-1b}]}}
    workers:
      - name: gpu
        machine: {type: g5.12xlarg, image: {name: gardenlinux, version: "1877.4.0"}}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: version, namespace: garden-ml}
spec:
  region: eu-1
  cloudProfile: {name: aws}
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: eu-1a}, {name: eu-1b}]}}
    workers:
      - name: gpu
        machine: {type: g5.12xlarge, image: {name: gardenlinux, version: "1877.5.0"}}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: architecture, namespace: garden-ml}
spec:
  region: eu-1
  cloudProfile: {name: aws}
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: eu-1a}, {name: eu-1b}]}}
    workers:
      - name: gpu
        machine: {type: m7g.xlarge, image: {name: gardenlinux, version: "1877.4.0"}}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: partial-version, namespace: garden-ml}
spec:
  region: eu-1
  cloudProfile: {name: aws}
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: eu-1a}, {name: eu-1b}]}}
    workers:
      - name: gpu
        machine: {type: g5.12xlarge, image: {name: gardenlinux, version: "1877"}}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: flavor, namespace: garden-ml}
spec:
  region: eu-1
  cloudProfile: {name: aws}
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: eu-1a}, {name: eu-1b}]}}
    workers:
      - name: gpu
        machine: {type: m7g.xlarge, image: {name: gardenlinux, version: "1900.0.0"}}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: namespaced, namespace: garden-ml}
spec:
  region: eu-1
  cloudProfile: {kind: NamespacedCloudProfile, name: ml}
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: eu-1a}, {name: eu-1b}]}}
    workers:
      - name: gpu
        machine: {type: p5.48xlarge, image: {name: gardenlinux, version: "1877.4.0"}}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: other-profile, namespace: garden-ml}
spec:
  region: eu-1
  cloudProfileName: other
  provider:
    type: aws
    infrastructureConfig: {networks: {zones: [{name: eu-1a}, {name: eu-1b}]}}
    workers:
      - name: gpu
        machine: {type: x, image: {name: gardenlinux, version: "1.0.0"}}
        minimum: 0
        maximum: 4
        zones: [eu-1a]
        volume: {type: gp3, size: 200Gi}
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
