apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: subgroups, annotations: {leaderworkerset.sigs.k8s.io/subgroup-exclusive-topology: rack}}
spec:
  replicas: 2
  startupPolicy: LeaderReady
  networkConfig: {subdomainPolicy: UniquePerReplica}
  rolloutStrategy:
    type: RollingUpdate
    rollingUpdateConfiguration: {maxUnavailable: 1, maxSurge: 0, partition: 0}
  leaderWorkerTemplate:
    size: 8
    restartPolicy: RecreateGroupOnPodRestart
    subGroupPolicy: {subGroupSize: 4, subGroupPolicyType: LeaderWorker}
    workerTemplate: {spec: {containers: [{name: main, image: app:1}]}}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: shares, annotations: {}}
spec:
  replicas: 4
  rolloutStrategy:
    type: RollingUpdate
    rollingUpdateConfiguration: {maxUnavailable: 25%, maxSurge: 50%}
  leaderWorkerTemplate:
    size: 5
    subGroupPolicy: {subGroupSize: 2, subGroupPolicyType: LeaderExcluded}
    leaderTemplate: {spec: {containers: [{name: main, image: app:1}]}}
    workerTemplate: {spec: {containers: [{name: main, image: app:1}]}}
