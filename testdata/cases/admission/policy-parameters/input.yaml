apiVersion: batch/v1
kind: Job
metadata: {name: small}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {requests: {cpu: 2}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: large}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {requests: {cpu: 3}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: host}
spec:
  template:
    spec:
      restartPolicy: Never
      hostPID: true
      containers:
      - name: main
        image: trainer:1
        resources: {requests: {cpu: 100m}}
