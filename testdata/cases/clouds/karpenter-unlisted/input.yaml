apiVersion: batch/v1
kind: Job
metadata:
  name: type-of-the-pool
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: next}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 16}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: gpu-of-the-pod
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: open, karpenter.k8s.aws/instance-gpu-name: gb200}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 4}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: type-of-another-family
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: older, node.kubernetes.io/instance-type: p9.48xlarge}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 8}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: new-size
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: older, node.kubernetes.io/instance-type: g5.96xlarge}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 8}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: category-without-gpus
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: cpu}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 1}
