apiVersion: v1
kind: Node
metadata:
  name: gk3-lab-pool-1-1a2b3c4d-x7k2
  labels: {cloud.google.com/gke-nodepool: pool-1, node.kubernetes.io/instance-type: ek-standard-8, topology.kubernetes.io/zone: us-central1-a}
status:
  allocatable: {cpu: 7910m, memory: 27Gi, ephemeral-storage: 40Gi, pods: 32}
  nodeInfo: {kubeletVersion: v1.35.1-gke.1000}
