apiVersion: batch/v1
kind: Job
metadata:
  name: large
  annotations: {willrun.dev/gang: 'true'}
  labels: {kueue.x-k8s.io/queue-name: ml}
spec:
  parallelism: 2
  template:
    metadata:
      labels: {size: large}
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: small
  annotations: {willrun.dev/gang: 'true'}
  labels: {kueue.x-k8s.io/queue-name: ml}
spec:
  parallelism: 2
  template:
    metadata:
      labels: {size: small}
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}
