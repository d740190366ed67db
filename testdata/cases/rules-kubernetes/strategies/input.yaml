apiVersion: apps/v1
kind: Deployment
metadata:
  name: stuck
spec:
  strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 0%}}
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - name: main
        image: trainer:1.4
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: no-surge
spec:
  strategy: {rollingUpdate: {maxSurge: 0}}
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - name: main
        image: trainer:1.4
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: surge
spec:
  updateStrategy: {rollingUpdate: {maxSurge: 1}}
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - name: main
        image: trainer:1.4
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: slow
spec:
  minReadySeconds: 600
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - name: main
        image: trainer:1.4
