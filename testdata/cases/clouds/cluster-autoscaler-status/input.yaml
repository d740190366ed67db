apiVersion: batch/v1
kind: Job
metadata:
  name: grows
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 3
  completions: 3
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {eks.amazonaws.com/nodegroup: a10}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 4}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: beyond-the-maximum
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {eks.amazonaws.com/nodegroup: a10}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 4}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: at-the-maximum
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
          limits: {nvidia.com/gpu: 8}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: expendable
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {eks.amazonaws.com/nodegroup: a10}
      priorityClassName: spare
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 4}
