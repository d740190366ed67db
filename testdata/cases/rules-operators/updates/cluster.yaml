apiVersion: v1
kind: Node
metadata: {name: a}
status: {allocatable: {cpu: 64, memory: 512Gi, ephemeral-storage: 1Ti, nvidia.com/gpu: 8}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: same}
spec:
  replicatedJobs:
    - name: workers
      replicas: 1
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
metadata: {name: image}
spec:
  replicatedJobs:
    - name: workers
      replicas: 1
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
metadata: {name: more}
spec:
  replicatedJobs:
    - name: workers
      replicas: 1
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
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: scaled}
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
metadata: {name: larger}
spec:
  tasks:
    - name: worker
      replicas: 2
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
