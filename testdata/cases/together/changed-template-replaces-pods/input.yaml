apiVersion: apps/v1
kind: Deployment
metadata: {name: serve}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      containers: [{name: main, image: 'trainer:1', ports: [{containerPort: 80, hostPort: 80}], resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: same-port}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: 'trainer:1', ports: [{containerPort: 80, hostPort: 80}], resources: {limits: {nvidia.com/gpu: 1}}}]
