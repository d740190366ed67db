apiVersion: v1
kind: Node
metadata:
  name: gke-a
  labels:
    cloud.google.com/gke-nodepool: gpu
    cloud.google.com/gke-accelerator: nvidia-l4
    cloud.google.com/gke-os-distribution: cos
status:
  allocatable: {cpu: "8", memory: 32Gi}
