apiVersion: batch/v1
kind: Job
metadata: {name: plain}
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
metadata: {name: host}
spec:
  template:
    spec:
      restartPolicy: Never
      hostNetwork: true
      containers:
      - name: main
        image: trainer:1
        resources: {requests: {cpu: 100m}}
