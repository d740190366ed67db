apiVersion: batch/v1
kind: Job
metadata: {name: ready}
spec:
  template:
    metadata:
      annotations: {autoscaling.x-k8s.io/consume-provisioning-request: ready}
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata: {name: queued}
spec:
  template:
    metadata:
      annotations: {autoscaling.x-k8s.io/consume-provisioning-request: queued}
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata: {name: failed}
spec:
  template:
    metadata:
      annotations: {autoscaling.x-k8s.io/consume-provisioning-request: failed}
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata: {name: expired}
spec:
  template:
    metadata:
      annotations: {autoscaling.x-k8s.io/consume-provisioning-request: expired}
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {nvidia.com/gpu: 1}
