apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: new
  namespace: lane
  labels: {}
spec:
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template:
        metadata:
          labels: {app: new, kai.scheduler/node-pool: lane, kai.scheduler/queue: team-0}
        spec:
          containers:
          - name: pytorch
            image: example.com/main:1
            resources:
              limits: {cpu: '2', memory: 16Gi, nvidia.com/gpu: '1'}
          schedulerName: kai-scheduler
          tolerations:
          - {key: example.com/reserved, operator: Exists}
    Worker:
      replicas: 1
      template:
        metadata:
          labels: {app: new, kai.scheduler/node-pool: lane, kai.scheduler/queue: team-0}
        spec:
          containers:
          - name: pytorch
            image: example.com/main:1
            resources:
              limits: {cpu: '2', memory: 16Gi, nvidia.com/gpu: '1'}
          schedulerName: kai-scheduler
          tolerations:
          - {key: example.com/reserved, operator: Exists}
