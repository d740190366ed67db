apiVersion: batch/v1
kind: Job
metadata: {name: same}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: cpu}
      containers:
      - name: main
        image: trainer:1
        resources: {requests: {cpu: 100m}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: other}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: gpu}
      containers:
      - name: main
        image: trainer:1
        resources: {requests: {cpu: 100m}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: tolerant}
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: dedicated, operator: Exists}]
      containers:
      - name: main
        image: trainer:1
        resources: {requests: {cpu: 100m}}
