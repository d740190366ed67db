apiVersion: apps/v1
kind: Deployment
metadata:
  name: other
spec:
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: server}
    spec:
      containers:
      - name: main
        image: trainer:1.4
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: subset
spec:
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve, tier: gpu}
    spec:
      containers:
      - name: main
        image: trainer:1.4
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: empty
spec:
  selector: {}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - name: main
        image: trainer:1.4
---
apiVersion: batch/v1
kind: Job
metadata:
  name: copy
spec:
  template:
    metadata:
      labels: {job-name: first}
    spec:
      containers:
      - name: main
        image: trainer:1.4
      restartPolicy: Never
---
apiVersion: batch/v1
kind: Job
metadata:
  name: own
spec:
  template:
    metadata:
      labels: {job-name: own}
    spec:
      containers:
      - name: main
        image: trainer:1.4
      restartPolicy: Never
