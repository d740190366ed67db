apiVersion: v1
kind: Node
metadata:
  name: system-1
  labels: {eks.amazonaws.com/nodegroup: system}
  resourceVersion: "7"
status:
  allocatable: {cpu: 4, memory: 16Gi}
