apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: bounds}
spec:
  headGroupSpec:
    template:
      spec:
        containers:
          - name: main
            image: trainer:1
  workerGroupSpecs:
    - groupName: gpu
      minReplicas: 4
      maxReplicas: 2
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: twice}
spec:
  headGroupSpec:
    template:
      spec:
        containers:
          - name: main
            image: trainer:1
  workerGroupSpecs:
    - groupName: gpu
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
    - groupName: gpu
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: no-cluster}
spec:
  entrypoint: python tune.py
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: ttl}
spec:
  ttlSecondsAfterFinished: 60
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
metadata: {name: submitter}
spec:
  submitterPodTemplate:
    spec:
      containers:
        - name: main
          image: trainer:1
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
metadata: {name: unqueued}
spec:
  rayClusterSpec:
    enableInTreeAutoscaling: true
    headGroupSpec:
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: queued, labels: {kueue.x-k8s.io/queue-name: batch}}
spec:
  shutdownAfterJobFinishes: true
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
metadata: {name: existing, labels: {kueue.x-k8s.io/queue-name: batch}}
spec:
  clusterSelector: {ray.io/cluster: shared}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: keeps, labels: {kueue.x-k8s.io/queue-name: batch}}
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
kind: RayCluster
metadata: {name: autoscaled, labels: {kueue.x-k8s.io/queue-name: batch}}
spec:
  enableInTreeAutoscaling: true
  headGroupSpec:
    template:
      spec:
        containers:
          - name: main
            image: trainer:1
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: elastic, labels: {kueue.x-k8s.io/queue-name: batch}, annotations: {kueue.x-k8s.io/elastic-job: 'true'}}
spec:
  enableInTreeAutoscaling: true
  headGroupSpec:
    template:
      spec:
        containers:
          - name: main
            image: trainer:1
---
apiVersion: ray.io/v1
kind: RayService
metadata: {name: head, labels: {kueue.x-k8s.io/queue-name: batch}}
spec:
  rayClusterConfig:
    headGroupSpec:
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
    workerGroupSpecs:
      - groupName: head
        template:
          spec:
            containers:
              - name: main
                image: trainer:1
