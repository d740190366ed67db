apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: serve
  annotations: {leaderworkerset.sigs.k8s.io/exclusive-topology: rack}
spec:
  replicas: 1
  leaderWorkerTemplate:
    size: 2
    workerTemplate:
      spec:
        restartPolicy: Always
        containers:
        - name: main
          image: trainer:1
          resources:
            limits: {nvidia.com/gpu: 1}
    leaderTemplate:
      spec:
        restartPolicy: Always
        containers:
        - name: main
          image: trainer:1
          resources:
            limits: {nvidia.com/gpu: 1}
