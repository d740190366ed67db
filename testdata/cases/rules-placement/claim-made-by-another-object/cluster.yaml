apiVersion: v1
kind: Node
metadata: {name: cpu-1}
status:
  allocatable: {cpu: 4, memory: 16Gi}
