apiVersion: v1
kind: Pod
metadata:
  name: long
spec:
  containers:
  - name: main
    image: trainer:1.4
    ports: [{name: prometheus-metrics, containerPort: 90900}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: twice
spec:
  template:
    spec:
      containers:
      - name: main
        image: trainer:1.4
        ports: [{containerPort: 29500}, {containerPort: 29500, protocol: TCP}]
      restartPolicy: Never
      hostNetwork: true
---
apiVersion: v1
kind: Pod
metadata:
  name: two-protocols
spec:
  containers:
  - name: main
    image: trainer:1.4
    ports: [{containerPort: 53, hostPort: 53}, {containerPort: 53, hostPort: 53, protocol: UDP}]
