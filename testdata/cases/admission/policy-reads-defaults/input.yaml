apiVersion: batch/v1
kind: Job
metadata: {name: pinned}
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
metadata: {name: floating}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer
        resources: {requests: {cpu: 100m}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: host}
spec:
  template:
    spec:
      restartPolicy: Never
      volumes: [{name: root, hostPath: {path: /}}]
      containers:
      - name: main
        image: trainer:1
        resources: {requests: {cpu: 100m}}
