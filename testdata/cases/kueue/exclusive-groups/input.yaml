apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: wide
  annotations: {leaderworkerset.sigs.k8s.io/exclusive-topology: rack}
spec:
  replicas: 1
  leaderWorkerTemplate:
    size: 5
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
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: three-subgroups
  annotations: {leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology: rack}
spec:
  replicas: 1
  leaderWorkerTemplate:
    size: 6
    workerTemplate:
      spec:
        restartPolicy: Always
        containers:
        - name: main
          image: trainer:1
          resources:
            limits: {nvidia.com/gpu: 1}
    subGroupPolicy: {subGroupSize: 2}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata:
  name: three
  annotations: {leaderworkerset.sigs.k8s.io/exclusive-topology: rack}
spec:
  replicas: 3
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
