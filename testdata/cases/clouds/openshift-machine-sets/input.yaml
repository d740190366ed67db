apiVersion: batch/v1
kind: Job
metadata:
  name: from-zero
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
          limits: {nvidia.com/gpu: 4}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: beyond-the-limit
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 3
  completions: 3
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 4}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: not-autoscaled
spec:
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
  name: by-discovered-label
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {nvidia.com/gpu.present: "true"}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 1}
