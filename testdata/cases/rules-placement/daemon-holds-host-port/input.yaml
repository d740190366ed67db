apiVersion: batch/v1
kind: Job
metadata:
  name: same
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
        ports: [{containerPort: 9100, hostPort: 9100}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: other
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
        ports: [{containerPort: 9100, hostPort: 9101}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: urgent
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      priorityClassName: high
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
        ports: [{containerPort: 9100, hostPort: 9100}]
