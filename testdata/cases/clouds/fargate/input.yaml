apiVersion: batch/v1
kind: Job
metadata:
  name: two-pods
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: train:1
        resources:
          limits: {cpu: 3, memory: 20Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: gpu
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: too-large
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: train:1
        resources:
          limits: {cpu: 32}
---
apiVersion: batch/v1
kind: Job
metadata:
  namespace: web
  name: other-namespace
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: train:1
        resources:
          limits: {cpu: 1}
