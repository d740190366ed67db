apiVersion: v1
kind: Node
metadata:
  name: gk3-a
  labels:
    cloud.google.com/gke-nodepool: pool-1
status:
  allocatable: {cpu: "8", memory: 32Gi}
