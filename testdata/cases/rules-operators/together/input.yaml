apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: two}
spec:
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template:
        spec:
          hostIPC: true
          containers:
            - name: pytorch
              image: trainer:1
              resources: {limits: {nvidia.com/gpu: 8}}
    Worker:
      replicas: 1
      template:
        spec:
          hostIPC: true
          containers:
            - name: pytorch
              image: trainer:1
              resources: {limits: {nvidia.com/gpu: 8}}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: three}
spec:
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template:
        spec:
          hostIPC: true
          containers:
            - name: pytorch
              image: trainer:1
              resources: {limits: {nvidia.com/gpu: 8}}
    Worker:
      replicas: 2
      template:
        spec:
          hostIPC: true
          containers:
            - name: pytorch
              image: trainer:1
              resources: {limits: {nvidia.com/gpu: 8}}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: elastic}
spec:
  elasticPolicy: {minReplicas: 2, maxReplicas: 3}
  pytorchReplicaSpecs:
    Worker:
      replicas: 3
      template:
        spec:
          hostIPC: true
          containers:
            - name: pytorch
              image: trainer:1
              resources: {limits: {nvidia.com/gpu: 8}}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: suspended}
spec:
  runPolicy: {suspend: true}
  pytorchReplicaSpecs:
    Worker:
      replicas: 1
      template:
        spec:
          hostIPC: true
          containers:
            - name: pytorch
              image: trainer:1
              resources: {limits: {nvidia.com/gpu: 8}}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: elsewhere}
spec:
  runPolicy: {managedBy: kueue.x-k8s.io/multikueue}
  pytorchReplicaSpecs:
    Worker:
      replicas: 3
      template:
        spec:
          hostIPC: true
          containers:
            - name: pytorch
              image: trainer:1
              resources: {limits: {nvidia.com/gpu: 8}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: unenforced}
spec:
  replicatedJobs:
    - name: workers
      replicas: 3
      template:
        spec:
          template:
            spec:
              hostIPC: true
              containers:
                - name: main
                  image: trainer:1
                  resources: {limits: {nvidia.com/gpu: 8}}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: one-group-fits}
spec:
  replicas: 3
  leaderWorkerTemplate:
    size: 2
    workerTemplate:
      spec:
        hostIPC: true
        containers:
          - name: main
            image: trainer:1
            resources: {limits: {nvidia.com/gpu: 8}}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: group-of-three}
spec:
  leaderWorkerTemplate:
    size: 3
    leaderTemplate:
      spec:
        hostIPC: true
        containers:
          - name: main
            image: trainer:1
            resources: {limits: {nvidia.com/gpu: 8}}
    workerTemplate:
      spec:
        hostIPC: true
        containers:
          - name: main
            image: trainer:1
            resources: {limits: {nvidia.com/gpu: 8}}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: head-alone}
spec:
  headGroupSpec:
    template:
      spec:
        containers:
          - name: main
            image: trainer:1
  workerGroupSpecs:
    - groupName: gpu
      replicas: 3
      template:
        spec:
          hostIPC: true
          containers:
            - name: main
              image: trainer:1
              resources: {limits: {nvidia.com/gpu: 8}}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: workers-first}
spec:
  rayClusterSpec:
    headGroupSpec:
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
    workerGroupSpecs:
      - groupName: gpu
        replicas: 3
        template:
          spec:
            hostIPC: true
            containers:
              - name: main
                image: trainer:1
                resources: {limits: {nvidia.com/gpu: 8}}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: capped}
spec:
  rayClusterSpec:
    headGroupSpec:
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
    workerGroupSpecs:
      - groupName: gpu
        replicas: 3
        maxReplicas: 2
        template:
          spec:
            hostIPC: true
            containers:
              - name: main
                image: trainer:1
                resources: {limits: {nvidia.com/gpu: 8}}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: hosts}
spec:
  rayClusterSpec:
    headGroupSpec:
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
    workerGroupSpecs:
      - groupName: gpu
        replicas: 1
        numOfHosts: 3
        template:
          spec:
            hostIPC: true
            containers:
              - name: main
                image: trainer:1
                resources: {limits: {nvidia.com/gpu: 8}}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: autoscaled}
spec:
  rayClusterSpec:
    enableInTreeAutoscaling: true
    headGroupSpec:
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
    workerGroupSpecs:
      - groupName: gpu
        replicas: 3
        minReplicas: 1
        template:
          spec:
            hostIPC: true
            containers:
              - name: main
                image: trainer:1
                resources: {limits: {nvidia.com/gpu: 8}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: all}
spec:
  tasks:
    - name: worker
      replicas: 3
      template:
        spec:
          hostIPC: true
          containers:
            - name: main
              image: trainer:1
              resources: {limits: {nvidia.com/gpu: 8}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: any-two}
spec:
  minAvailable: 2
  tasks:
    - name: a
      replicas: 2
      template:
        spec:
          hostIPC: true
          containers:
            - name: main
              image: trainer:1
              resources: {limits: {nvidia.com/gpu: 8}}
    - name: b
      replicas: 2
      template:
        spec:
          hostIPC: true
          containers:
            - name: main
              image: trainer:1
              resources: {limits: {nvidia.com/gpu: 8}}
