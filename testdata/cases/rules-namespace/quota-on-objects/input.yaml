apiVersion: batch/v1
kind: Job
metadata:
  name: one-more
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: none-allowed, namespace: ml}
spec:
  replicas: 1
  selector: {matchLabels: {app: none-allowed}}
  template:
    metadata: {labels: {app: none-allowed}}
    spec:
      containers:
      - name: main
        image: trainer:1
        resources: {}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: elsewhere
  namespace: other
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
