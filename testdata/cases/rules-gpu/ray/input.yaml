apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: above}
spec:
  headGroupSpec:
    template:
      spec:
        containers:
          - name: main
            image: trainer:1
  workerGroupSpecs:
    - groupName: gpu
      rayStartParams: {num-gpus: '4'}
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
              resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: no-limit}
spec:
  headGroupSpec:
    template:
      spec:
        containers:
          - name: main
            image: trainer:1
  workerGroupSpecs:
    - groupName: gpu
      rayStartParams: {num-gpus: '1'}
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: lower}
spec:
  headGroupSpec:
    template:
      spec:
        containers:
          - name: main
            image: trainer:1
  workerGroupSpecs:
    - groupName: gpu
      rayStartParams: {num-gpus: '1'}
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
              resources: {limits: {nvidia.com/gpu: 2}}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: pretends}
spec:
  headGroupSpec:
    template:
      spec:
        containers:
          - name: main
            image: trainer:1
  workerGroupSpecs:
    - groupName: gpu
      rayStartParams: {num-gpus: '1'}
      template:
        spec:
          containers:
            - name: main
              image: rayproject/ray:2.52.0
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: entrypoint}
spec:
  entrypointNumGpus: 2
  rayClusterSpec:
    headGroupSpec:
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
    workerGroupSpecs:
      - groupName: gpu
        replicas: 4
        template:
          spec:
            containers:
              - name: main
                image: trainer:1
                resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: fits}
spec:
  entrypointNumGpus: 1
  rayClusterSpec:
    headGroupSpec:
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
    workerGroupSpecs:
      - groupName: gpu
        replicas: 4
        template:
          spec:
            containers:
              - name: main
                image: trainer:1
                resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: ray.io/v1
kind: RayService
metadata: {name: replica}
spec:
  serveConfigV2: |
    applications:
      - deployments:
          - {name: Chat, ray_actor_options: {num_gpus: 2}}
  rayClusterConfig:
    headGroupSpec:
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
    workerGroupSpecs:
      - groupName: gpu
        replicas: 4
        template:
          spec:
            containers:
              - name: main
                image: trainer:1
                resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: ray.io/v1
kind: RayService
metadata: {name: half}
spec:
  serveConfigV2: |
    applications:
      - deployments:
          - {name: Chat, ray_actor_options: {num_gpus: 0.5}}
  rayClusterConfig:
    headGroupSpec:
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
    workerGroupSpecs:
      - groupName: gpu
        replicas: 4
        template:
          spec:
            containers:
              - name: main
                image: trainer:1
                resources: {limits: {nvidia.com/gpu: 1}}
