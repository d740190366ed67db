apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: same}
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
metadata: {name: image}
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
                  image: trainer:2
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: more}
spec:
  replicatedJobs:
    - name: workers
      replicas: 2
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
      replicas: 4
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
              resources: {limits: {nvidia.com/gpu: 1}}
