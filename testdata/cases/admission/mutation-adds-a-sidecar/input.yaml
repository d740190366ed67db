apiVersion: batch/v1
kind: Job
metadata: {name: over}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {requests: {cpu: 7.5}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: fits}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {requests: {cpu: 7}}
