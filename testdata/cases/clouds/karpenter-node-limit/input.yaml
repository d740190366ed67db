apiVersion: batch/v1
kind: Job
metadata:
  name: above
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 3
  completions: 3
  template:
    metadata:
      labels: {app: above}
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: two}
      containers:
      - name: main
        image: trainer:1
        resources:
          requests: {cpu: 7, memory: 1Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: no-nodes
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 3
  completions: 3
  template:
    metadata:
      labels: {app: no-nodes}
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: none}
      containers:
      - name: main
        image: trainer:1
        resources:
          requests: {cpu: 7, memory: 1Gi}
