apiVersion: v1
kind: Node
metadata:
  name: a
  labels: {kubernetes.io/hostname: a, cloud.google.com/gke-nodepool: l4}
spec:
  taints: [{key: nvidia.com/gpu, value: present, effect: NoSchedule}]
status:
  allocatable: {cpu: 16, memory: 64Gi, pods: 110, nvidia.com/gpu: 1}
