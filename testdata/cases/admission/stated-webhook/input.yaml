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
metadata: {name: meshed}
spec:
  template:
    metadata: {labels: {mesh: "on"}}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {requests: {cpu: 100m}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: lost}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: gpu}
      containers:
      - name: main
        image: trainer:1
        resources: {requests: {cpu: 100m}}
