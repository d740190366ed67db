apiVersion: batch/v1
kind: Job
metadata: {name: bare}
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
metadata: {name: labeled}
spec:
  template:
    metadata: {labels: {team: a}}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {requests: {cpu: 100m}}
