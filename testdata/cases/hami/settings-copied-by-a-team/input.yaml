apiVersion: v1
kind: Pod
metadata: {name: above}
spec:
  restartPolicy: Never
  containers:
  - name: main
    image: trainer:1
    resources:
      limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 20}
---
apiVersion: v1
kind: Pod
metadata: {name: within}
spec:
  restartPolicy: Never
  containers:
  - name: main
    image: trainer:1
    resources:
      limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 10}
