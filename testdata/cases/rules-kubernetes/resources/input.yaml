apiVersion: batch/v1
kind: Job
metadata:
  name: bare
spec:
  template:
    spec:
      containers:
      - name: main
        image: trainer:1.4
        resources: {limits: {gpu: 1}}
      restartPolicy: Never
---
apiVersion: batch/v1
kind: Job
metadata:
  name: half
spec:
  template:
    spec:
      containers:
      - name: main
        image: trainer:1.4
        resources: {limits: {nvidia.com/gpu: 500m}}
      restartPolicy: Never
---
apiVersion: batch/v1
kind: Job
metadata:
  name: no-limit
spec:
  template:
    spec:
      containers:
      - name: main
        image: trainer:1.4
        resources: {requests: {nvidia.com/gpu: 2}}
      restartPolicy: Never
---
apiVersion: batch/v1
kind: Job
metadata:
  name: units
spec:
  template:
    spec:
      containers:
      - name: main
        image: trainer:1.4
        resources: {requests: {memory: 16Gi}, limits: {memory: 16G}}
      restartPolicy: Never
---
apiVersion: batch/v1
kind: Job
metadata:
  name: pages
spec:
  template:
    spec:
      containers:
      - name: main
        image: trainer:1.4
        resources: {limits: {memory: 1Gi, hugepages-2Mi: 3Mi}}
      restartPolicy: Never
---
apiVersion: batch/v1
kind: Job
metadata:
  name: whole
spec:
  template:
    spec:
      containers:
      - name: main
        image: trainer:1.4
        resources: {requests: {nvidia.com/gpu: 1000m, cpu: 1}, limits: {nvidia.com/gpu: 1, cpu: 2}}
      restartPolicy: Never
