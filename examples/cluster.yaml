# A small cluster, written by hand. For a real one, use willrun snapshot or --live.
apiVersion: v1
kind: Namespace
metadata:
  name: ml
---
apiVersion: v1
kind: Node
metadata:
  name: cpu-1
  labels: {pool: cpu}
status:
  allocatable: {cpu: 15890m, memory: 58Gi, ephemeral-storage: 180Gi, pods: 110}
---
apiVersion: v1
kind: Node
metadata:
  name: cpu-2
  labels: {pool: cpu}
status:
  allocatable: {cpu: 15890m, memory: 58Gi, ephemeral-storage: 180Gi, pods: 110}
---
apiVersion: v1
kind: Node
metadata:
  name: h100-1
  labels: {pool: h100, nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3}
spec:
  taints:
  - {key: nvidia.com/gpu, value: present, effect: NoSchedule}
status:
  allocatable: {cpu: 191890m, memory: 1996Gi, ephemeral-storage: 900Gi, pods: 110, nvidia.com/gpu: 8}
---
apiVersion: v1
kind: Node
metadata:
  name: h100-2
  labels: {pool: h100, nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3}
spec:
  taints:
  - {key: nvidia.com/gpu, value: present, effect: NoSchedule}
status:
  allocatable: {cpu: 191890m, memory: 1996Gi, ephemeral-storage: 900Gi, pods: 110, nvidia.com/gpu: 8}
---
apiVersion: v1
kind: Node
metadata:
  name: h100-3
  labels: {pool: h100, nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3}
spec:
  taints:
  - {key: nvidia.com/gpu, value: present, effect: NoSchedule}
status:
  allocatable: {cpu: 191890m, memory: 1996Gi, ephemeral-storage: 900Gi, pods: 110, nvidia.com/gpu: 8}
---
apiVersion: v1
kind: Pod
metadata:
  name: notebook
  namespace: ml
spec:
  nodeName: h100-1
  containers:
  - name: notebook
    image: example.com/ml/notebook:2.0
    resources:
      limits: {cpu: 8, memory: 64Gi, nvidia.com/gpu: 2}
