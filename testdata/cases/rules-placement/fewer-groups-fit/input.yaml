apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: serve}
spec:
  replicas: 4
  leaderWorkerTemplate:
    size: 2
    leaderTemplate: {spec: {hostIPC: true, containers: [{name: pytorch, image: "train:1", resources: {limits: {nvidia.com/gpu: 4}}}]}}
    workerTemplate: {spec: {hostIPC: true, containers: [{name: pytorch, image: "train:1", resources: {limits: {nvidia.com/gpu: 4}}}]}}
