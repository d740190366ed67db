apiVersion: batch/v1
kind: Job
metadata:
  name: many
  namespace: ml
spec:
  parallelism: 5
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
  name: enough
  namespace: ml
spec:
  parallelism: 2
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
  name: waived
  namespace: ml
  annotations: {willrun.dev/ignore: fewer-pods-fit}
spec:
  parallelism: 5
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
  name: misspelt
  namespace: ml
  annotations: {willrun.dev/ignore: fewer-pod-fit}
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
  name: unwaivable
  namespace: ml
  annotations: {willrun.dev/ignore: no-node-large-enough}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {cpu: 17}}
