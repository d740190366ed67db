apiVersion: batch/v1
kind: Job
metadata:
  name: own-labels
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {eks.amazonaws.com/compute-type: auto, eks.amazonaws.com/instance-gpu-name: l40s}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 4, ephemeral-storage: 150Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: labels-of-the-aws-provider
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.k8s.aws/instance-family: g6e}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: built-in-pool
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: general-purpose}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 1}
