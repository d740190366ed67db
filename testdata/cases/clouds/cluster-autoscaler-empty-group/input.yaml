apiVersion: batch/v1
kind: Job
metadata:
  name: like-a-running-node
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
          limits: {cpu: 3}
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
