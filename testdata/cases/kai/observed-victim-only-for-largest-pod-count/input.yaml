apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: new
  namespace: lane
  labels: {}
  annotations: {kai.scheduler/topology: racks, kai.scheduler/topology-required-placement: example.com/rack}
spec:
  elasticPolicy: {minReplicas: 3, maxReplicas: 4}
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
              limits: {cpu: '4', memory: 1Gi, nvidia.com/gpu: '1'}
          schedulerName: kai-scheduler
    Worker:
      replicas: 3
      template:
        metadata:
          labels: {app: new, kai.scheduler/node-pool: lane, kai.scheduler/queue: team-0}
        spec:
          containers:
          - name: pytorch
            image: example.com/main:1
            resources:
              limits: {cpu: '4', memory: 16Gi, nvidia.com/gpu: '2'}
          schedulerName: kai-scheduler
