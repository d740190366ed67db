apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: leader-apart}
spec:
  leaderWorkerTemplate:
    size: 9
    subGroupPolicy: {subGroupSize: 4}
    workerTemplate:
      spec:
        containers:
          - name: main
            image: trainer:1
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: uneven}
spec:
  leaderWorkerTemplate:
    size: 8
    subGroupPolicy: {subGroupSize: 3}
    workerTemplate:
      spec:
        containers:
          - name: main
            image: trainer:1
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: empty}
spec:
  leaderWorkerTemplate:
    size: 0
    workerTemplate:
      spec:
        containers:
          - name: main
            image: trainer:1
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: finishes}
spec:
  leaderWorkerTemplate:
    size: 2
    workerTemplate:
      spec:
        restartPolicy: Never
        containers:
          - name: main
            image: trainer:1
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: stuck}
spec:
  rolloutStrategy: {rollingUpdateConfiguration: {maxUnavailable: 0}}
  leaderWorkerTemplate:
    size: 2
    workerTemplate:
      spec:
        containers:
          - name: main
            image: trainer:1
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: surges}
spec:
  rolloutStrategy: {rollingUpdateConfiguration: {maxUnavailable: 0, maxSurge: 10%}}
  leaderWorkerTemplate:
    size: 2
    workerTemplate:
      spec:
        containers:
          - name: main
            image: trainer:1
