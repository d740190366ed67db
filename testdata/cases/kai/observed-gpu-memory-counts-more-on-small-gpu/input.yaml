apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: new
  namespace: lane
  labels: {priorityClassName: build}
  annotations: {kai.scheduler/topology: racks, kai.scheduler/topology-required-placement: example.com/rack}
spec:
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template:
        metadata:
          labels: {app: new, kai.scheduler/node-pool: lane, kai.scheduler/queue: team-2}
        spec:
          containers:
          - name: pytorch
            image: example.com/main:1
            resources:
              limits: {cpu: '8', nvidia.com/gpu: '2'}
          schedulerName: kai-scheduler
    Worker:
      replicas: 3
      template:
        metadata:
          labels: {app: new, kai.scheduler/node-pool: lane, kai.scheduler/queue: team-2}
          annotations: {gpu-fraction-num-devices: '2', gpu-memory: '10000'}
        spec:
          containers:
          - name: pytorch
            image: example.com/main:1
            resources:
              limits: {cpu: '24', memory: 4Gi}
          schedulerName: kai-scheduler
