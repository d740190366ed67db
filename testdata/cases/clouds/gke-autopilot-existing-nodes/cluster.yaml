apiVersion: v1
kind: Node
metadata:
  name: gk3-lab-nap-1-1a2b3c4d-x7k2
  labels: {cloud.google.com/gke-nodepool: nap-1, node.kubernetes.io/instance-type: g2-standard-8, topology.kubernetes.io/zone: us-central1-a,
    cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-accelerator-count: '1', cloud.google.com/machine-family: g2}
spec:
  taints:
  - {key: nvidia.com/gpu, value: present, effect: NoSchedule}
  - {key: cloud.google.com/gke-accelerator, value: nvidia-l4, effect: NoSchedule}
  - {key: cloud.google.com/machine-family, value: g2, effect: NoSchedule}
  - {key: cloud.google.com/compute-class, value: Accelerator, effect: NoSchedule}
status:
  allocatable: {cpu: 7910m, memory: 27Gi, nvidia.com/gpu: 1, pods: 32}
  nodeInfo: {kubeletVersion: v1.35.1-gke.1000}
---
apiVersion: v1
kind: Node
metadata:
  name: gk3-lab-nap-2-1a2b3c4d-x7k2
  labels: {cloud.google.com/gke-nodepool: nap-2, node.kubernetes.io/instance-type: g2-standard-24, topology.kubernetes.io/zone: us-central1-a,
    cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-accelerator-count: '2', cloud.google.com/machine-family: g2}
spec:
  taints:
  - {key: nvidia.com/gpu, value: present, effect: NoSchedule}
  - {key: cloud.google.com/gke-accelerator, value: nvidia-l4, effect: NoSchedule}
  - {key: cloud.google.com/machine-family, value: g2, effect: NoSchedule}
  - {key: cloud.google.com/compute-class, value: Accelerator, effect: NoSchedule}
status:
  allocatable: {cpu: 7910m, memory: 27Gi, nvidia.com/gpu: 2, pods: 32}
  nodeInfo: {kubeletVersion: v1.35.1-gke.1000}
