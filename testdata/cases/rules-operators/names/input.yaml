apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: a-long-name-of-an-experiment-with-many-settix}
spec:
  replicatedJobs:
    - name: workers
      template:
        spec:
          completions: 2
          parallelism: 2
          template:
            spec:
              containers:
                - name: main
                  image: trainer:1
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: a-long-name-of-an-experiment-with-many-settinx}
spec:
  replicatedJobs:
    - name: workers
      template:
        spec:
          completions: 2
          parallelism: 2
          template:
            spec:
              containers:
                - name: main
                  image: trainer:1
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: a-long-name-of-an-experiment-with-many-settings-in-ix}
spec:
  replicatedJobs:
    - name: workers
      template:
        spec:
          template:
            spec:
              containers:
                - name: main
                  image: trainer:1
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: 7b-run}
spec:
  replicatedJobs:
    - name: workers
      template:
        spec:
          template:
            spec:
              containers:
                - name: main
                  image: trainer:1
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: a-long-name-of-an-experiment-with-many-settings-in-ix}
spec:
  pytorchReplicaSpecs:
    Worker:
      replicas: 11
      template:
        spec:
          containers:
            - name: pytorch
              image: trainer:1
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: a-long-name-of-an-experiment-with-many-settings-in-itx}
spec:
  pytorchReplicaSpecs:
    Worker:
      replicas: 11
      template:
        spec:
          containers:
            - name: pytorch
              image: trainer:1
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: a-long-name-of-an-experiment-with-many-settings-in-itx}
spec:
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: a-long-name-of-an-experiment-with-many-settings-in-it-x}
spec:
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: a-long-name-of-an-experiment-with-many-settings-in-ix}
spec:
  headGroupSpec:
    template:
      spec:
        containers:
          - name: main
            image: trainer:1
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: a-long-name-of-an-experiment-with-many-settings-in-itx}
spec:
  headGroupSpec:
    template:
      spec:
        containers:
          - name: main
            image: trainer:1
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: a-long-name-of-an-experiment-with-many-settingx}
spec:
  rayClusterSpec:
    headGroupSpec:
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: a-long-name-of-an-experiment-with-many-settingsx}
spec:
  rayClusterSpec:
    headGroupSpec:
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: a-long-name-of-an-experiment-with-many-settings-ix}
spec:
  leaderWorkerTemplate:
    size: 2
    workerTemplate:
      spec:
        containers:
          - name: main
            image: trainer:1
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: a-long-name-of-an-experiment-with-many-settings-inx}
spec:
  leaderWorkerTemplate:
    size: 2
    workerTemplate:
      spec:
        containers:
          - name: main
            image: trainer:1
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: a-long-name-of-an-experiment-with-many-settings-in-it-ax}
spec:
  leaderWorkerTemplate:
    size: 2
    workerTemplate:
      spec:
        containers:
          - name: main
            image: trainer:1
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: a-long-name-of-an-experiment-with-many-settings-in-itx}
spec:
  tasks:
    - name: worker
      replicas: 2
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: a-long-name-of-an-experiment-with-many-settings-in-it-x}
spec:
  tasks:
    - name: worker
      replicas: 2
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
