apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: train}
spec:
  replicatedJobs:
  - name: workers
    template:
      spec:
        template:
          spec:
            containers: [{name: main, image: trainer:1}]
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: serve, namespace: ml}
spec:
  rayVersion: 2.56.0
  enableInTreeAutoscaling: true
  autoscalerOptions: {version: v2}
  headGroupSpec:
    template:
      spec:
        containers:
        - {name: ray, image: 'example.com/app:1'}
  workerGroupSpecs:
  - groupName: gpu
    replicas: 1
    template:
      spec:
        containers:
        - {name: ray, image: 'example.com/app:1'}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: training, namespace: garden-ml}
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
        instanceMarketOptions: {marketType: on-demand}
---
apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: default}
spec: {}
