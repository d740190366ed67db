apiVersion: batch/v1
kind: Job
metadata: {name: sixteen-h100}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-h100-80gb}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {nvidia.com/gpu: 16}
---
apiVersion: batch/v1
kind: Job
metadata: {name: sixteen-a100}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-a100}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {nvidia.com/gpu: 16}
---
apiVersion: batch/v1
kind: Job
metadata: {name: own-label}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {team: speech}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 100m, memory: 100Mi}
