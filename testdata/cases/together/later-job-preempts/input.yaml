apiVersion: batch/v1
kind: Job
metadata: {name: low}
spec:
  template:
    spec:
      nodeSelector: {pool: a}
      restartPolicy: Never
      containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: bare}
spec:
  nodeSelector: {pool: b}
  containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: spared}
spec:
  template:
    spec:
      nodeSelector: {pool: c}
      restartPolicy: Never
      containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: high-a}
spec:
  template:
    spec:
      nodeSelector: {pool: a}
      priorityClassName: high
      restartPolicy: Never
      containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: high-b}
spec:
  template:
    spec:
      nodeSelector: {pool: b}
      priorityClassName: high
      restartPolicy: Never
      containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: high-c}
spec:
  template:
    spec:
      nodeSelector: {pool: c}
      priorityClassName: high
      restartPolicy: Never
      containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
