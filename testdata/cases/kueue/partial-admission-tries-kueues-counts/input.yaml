apiVersion: batch/v1
kind: Job
metadata:
  name: train
  annotations: {kueue.x-k8s.io/job-min-parallelism: '1'}
  labels: {kueue.x-k8s.io/queue-name: ml}
spec:
  parallelism: 3
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 4}}}
