apiVersion: batch/v1
kind: Job
metadata:
  name: large
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {cpu: 64}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: gpu
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
