apiVersion: apps/v1
kind: Deployment
metadata:
  name: relabelled
spec:
  selector: {matchLabels: {app: infer}}
  template:
    metadata:
      labels: {app: infer}
    spec:
      containers:
      - name: main
        image: trainer:1.4
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: upgraded
spec:
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - name: main
        image: trainer:1.5
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: grown
spec:
  volumeClaimTemplates:
  - metadata: {name: state}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - name: main
        image: trainer:1.4
