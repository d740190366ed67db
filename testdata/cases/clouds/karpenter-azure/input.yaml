apiVersion: batch/v1
kind: Job
metadata:
  name: by-gpu-name
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.azure.com/sku-gpu-name: A100}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 2}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: by-name
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.azure.com/sku-name: Standard_NC4as_T4_v3}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {cpu: 3860m, nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: reserved-cpu
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.azure.com/sku-name: Standard_NC4as_T4_v3}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {cpu: 3900m, nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: eight-t4
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.azure.com/sku-gpu-name: T4}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 8}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: beyond-the-disk
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: train:1
        resources:
          limits: {ephemeral-storage: 300Gi}
