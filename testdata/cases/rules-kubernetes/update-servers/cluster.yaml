apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels: {pool: cpu}
status:
  allocatable: {cpu: 8, memory: 32Gi, pods: 110}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: relabelled
spec:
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
  name: upgraded
spec:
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
kind: StatefulSet
metadata:
  name: grown
spec:
  volumeClaimTemplates:
  - metadata: {name: state}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - name: main
        image: trainer:1.4
