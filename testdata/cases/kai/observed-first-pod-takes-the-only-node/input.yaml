apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: new, namespace: lane}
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
              limits: {cpu: '8', memory: 16Gi}
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector:
                  matchLabels: {app: new}
                topologyKey: kubernetes.io/hostname
          schedulerName: kai-scheduler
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
              limits: {cpu: '1', memory: 1Gi, nvidia.com/gpu: '1'}
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector:
                  matchLabels: {app: new}
                topologyKey: kubernetes.io/hostname
          schedulerName: kai-scheduler
