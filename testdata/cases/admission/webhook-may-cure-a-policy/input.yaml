apiVersion: batch/v1
kind: Job
metadata: {name: matched}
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
metadata: {name: skipped}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: other:1
        resources: {requests: {cpu: 100m}}
