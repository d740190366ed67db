apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: fixed}
spec:
  enableInTreeAutoscaling: false
  headGroupSpec:
    template: {spec: {containers: [{name: ray, image: ray}]}}
  workerGroupSpecs:
  - groupName: gpu
    replicas: 1
    minReplicas: 0
    maxReplicas: 2
    template: {spec: {containers: [{name: ray, image: ray, resources: {limits: {nvidia.com/gpu: 16}}}]}}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: at-least-one}
spec:
  enableInTreeAutoscaling: true
  headGroupSpec:
    template: {spec: {containers: [{name: ray, image: ray}]}}
  workerGroupSpecs:
  - groupName: gpu
    replicas: 1
    minReplicas: 1
    maxReplicas: 2
    template: {spec: {containers: [{name: ray, image: ray, resources: {limits: {nvidia.com/gpu: 16}}}]}}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: optional}
spec:
  enableInTreeAutoscaling: true
  headGroupSpec:
    template: {spec: {containers: [{name: ray, image: ray}]}}
  workerGroupSpecs:
  - groupName: gpu
    replicas: 1
    minReplicas: 0
    maxReplicas: 2
    template: {spec: {containers: [{name: ray, image: ray, resources: {limits: {nvidia.com/gpu: 16}}}]}}
