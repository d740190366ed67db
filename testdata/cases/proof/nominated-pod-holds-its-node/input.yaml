apiVersion: batch/v1
kind: Job
metadata: {name: plain}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: top}
spec:
  template:
    spec:
      restartPolicy: Never
      priorityClassName: top
      containers:
      - name: main
        image: trainer
        resources: {limits: {nvidia.com/gpu: 1}}
