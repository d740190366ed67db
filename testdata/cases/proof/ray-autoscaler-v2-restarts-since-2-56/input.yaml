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
        restartPolicy: Always
        containers:
        - {name: ray, image: 'example.com/app:1'}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: older, namespace: ml}
spec:
  rayVersion: 2.55.9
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
        restartPolicy: Always
        containers:
        - {name: ray, image: 'example.com/app:1'}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: unstated, namespace: ml}
spec:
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
        restartPolicy: Always
        containers:
        - {name: ray, image: 'example.com/app:1'}
