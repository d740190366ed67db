apiVersion: v1
kind: Node
metadata:
  name: gke-lab-cpu-1a2b3c4a-x7k2
  labels:
    cloud.google.com/gke-nodepool: cpu
    topology.kubernetes.io/zone: us-central1-a
    topology.kubernetes.io/region: us-central1
    node.kubernetes.io/instance-type: n2-standard-8
status:
  allocatable: {cpu: 7910m, memory: 28Gi}
