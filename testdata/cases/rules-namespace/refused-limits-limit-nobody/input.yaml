apiVersion: v1
kind: LimitRange
metadata: {name: limits, namespace: ml}
spec:
  limits:
  - {type: Container, min: {cpu: 4}, max: {cpu: 1}}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: gpus, namespace: ml}
spec:
  hard: {requests.nvidia.com/gpu: -1}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train, namespace: ml}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "train:1", resources: {limits: {cpu: 2, nvidia.com/gpu: 1}}}
