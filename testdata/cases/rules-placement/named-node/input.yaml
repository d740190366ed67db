apiVersion: batch/v1
kind: Job
metadata:
  name: tainted
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      nodeName: gpu-a
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: typo
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      nodeName: gpu-aa
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
