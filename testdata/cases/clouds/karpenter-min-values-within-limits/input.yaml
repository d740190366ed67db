apiVersion: batch/v1
kind: Job
metadata:
  name: tight
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 2
  completions: 2
  template:
    metadata:
      labels: {app: tight}
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: tight}
      containers:
      - name: main
        image: trainer:1
        resources:
          requests: {cpu: 7, memory: 1Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: wide
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 2
  completions: 2
  template:
    metadata:
      labels: {app: wide}
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: wide}
      containers:
      - name: main
        image: trainer:1
        resources:
          requests: {cpu: 7, memory: 1Gi}
