apiVersion: v1
kind: Node
metadata:
  name: system-1
status:
  allocatable: {cpu: 4, memory: 16Gi}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: armada-default}
value: 1000
