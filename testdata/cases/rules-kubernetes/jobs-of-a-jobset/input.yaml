apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: uncounted
spec:
  replicatedJobs:
  - name: workers
    template:
      spec:
        parallelism: 4
        template:
          spec:
            containers:
            - name: main
              image: trainer:1.4
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: plain
spec:
  replicatedJobs:
  - name: workers
    template:
      spec:
        parallelism: 4
        completionMode: NonIndexed
        template:
          spec:
            containers:
            - name: main
              image: trainer:1.4
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: single
spec:
  replicatedJobs:
  - name: workers
    template:
      spec:
        template:
          spec:
            containers:
            - name: main
              image: trainer:1.4
