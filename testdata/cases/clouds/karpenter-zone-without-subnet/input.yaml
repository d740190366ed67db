apiVersion: batch/v1
kind: Job
metadata:
  name: near
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 1
  completions: 1
  template:
    metadata:
      labels: {app: near}
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: near}
      containers:
      - name: main
        image: trainer:1
        resources:
          requests: {cpu: 7, memory: 1Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: far
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 1
  completions: 1
  template:
    metadata:
      labels: {app: far}
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: far}
      containers:
      - name: main
        image: trainer:1
        resources:
          requests: {cpu: 7, memory: 1Gi}
