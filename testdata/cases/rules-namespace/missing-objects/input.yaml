apiVersion: batch/v1
kind: Job
metadata:
  name: namespace
  namespace: reserach
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: account
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: tranier
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: fine
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: trainer
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: default
  namespace: default
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
