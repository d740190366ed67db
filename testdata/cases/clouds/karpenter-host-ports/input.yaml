apiVersion: batch/v1
kind: Job
metadata:
  name: other-port
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 1
  completions: 1
  template:
    metadata:
      labels: {app: other-port}
    spec:
      restartPolicy: Never
      nodeSelector: {kubernetes.io/arch: amd64}
      containers:
      - name: main
        image: trainer:1
        ports: [{containerPort: 9200, hostPort: 9200}]
        resources:
          requests: {cpu: 7, memory: 1Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: other-type
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 1
  completions: 1
  template:
    metadata:
      labels: {app: other-type}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        ports: [{containerPort: 9100, hostPort: 9100}]
        resources:
          requests: {cpu: 7, memory: 1Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: taken
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 1
  completions: 1
  template:
    metadata:
      labels: {app: taken}
    spec:
      restartPolicy: Never
      nodeSelector: {kubernetes.io/arch: amd64}
      containers:
      - name: main
        image: trainer:1
        ports: [{containerPort: 9100, hostPort: 9100}]
        resources:
          requests: {cpu: 7, memory: 1Gi}
