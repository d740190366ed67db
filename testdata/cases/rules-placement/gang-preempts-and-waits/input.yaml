---
apiVersion: batch/v1
kind: Job
metadata:
  name: gang
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      priorityClassName: middle
      containers: [{name: main, image: trainer, resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: single
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 1
  template:
    spec:
      restartPolicy: Never
      priorityClassName: middle
      containers: [{name: main, image: trainer, resources: {limits: {nvidia.com/gpu: 1}}}]
