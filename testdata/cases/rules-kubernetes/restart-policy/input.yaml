apiVersion: batch/v1
kind: Job
metadata:
  name: default
spec:
  template:
    spec:
      containers:
      - name: main
        image: trainer:1.4
---
apiVersion: batch/v1
kind: Job
metadata:
  name: retries
spec:
  template:
    spec:
      containers:
      - name: main
        image: trainer:1.4
      restartPolicy: OnFailure
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: once
spec:
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - name: main
        image: trainer:1.4
      restartPolicy: Never
