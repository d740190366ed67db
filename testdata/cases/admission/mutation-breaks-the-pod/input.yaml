apiVersion: batch/v1
kind: Job
metadata: {name: no-limits}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {requests: {cpu: 100m}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: above}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {requests: {cpu: 3}, limits: {memory: 1Gi}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: below}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {requests: {cpu: 1}, limits: {memory: 1Gi}}
