apiVersion: batch/v1
kind: Job
metadata:
  name: priority
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      priority: 100
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: same-priority
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      priority: 100
      priorityClassName: high
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: overhead
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      overhead: {cpu: 1}
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: system
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      priorityClassName: system-node-critical
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
