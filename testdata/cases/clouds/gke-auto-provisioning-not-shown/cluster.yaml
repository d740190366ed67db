apiVersion: v1
kind: Node
metadata:
  name: gke-lab-default-1a2b3c4d-x7k2
  labels: {cloud.google.com/gke-nodepool: default, node.kubernetes.io/instance-type: e2-standard-4, topology.kubernetes.io/zone: us-central1-a}
status:
  allocatable: {cpu: 3920m, memory: 13Gi, pods: 32}
  nodeInfo: {kubeletVersion: v1.35.1-gke.1000}
