apiVersion: batch/v1
kind: Job
metadata: {name: disk}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 1, ephemeral-storage: 1Gi}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: runtime-label}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {nvidia.com/gpu.product: NVIDIA-A10G}
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 4}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: too-large}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 8}}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: three}
spec:
  leaderWorkerTemplate:
    size: 3
    workerTemplate:
      spec:
        containers:
          - {name: main, image: "serve:1", resources: {limits: {nvidia.com/gpu: 4}}}
