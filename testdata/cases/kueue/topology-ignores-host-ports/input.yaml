apiVersion: batch/v1
kind: Job
metadata:
  name: three
  labels: {kueue.x-k8s.io/queue-name: ml}
spec:
  parallelism: 3
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: 'trainer:1', ports: [{containerPort: 80, hostPort: 80}], resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: five
  labels: {kueue.x-k8s.io/queue-name: ml}
spec:
  parallelism: 5
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: 'trainer:1', ports: [{containerPort: 80, hostPort: 80}], resources: {limits: {nvidia.com/gpu: 1}}}
