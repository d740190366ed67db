apiVersion: v1
kind: Node
metadata:
  name: small
status:
  allocatable: {cpu: 4, memory: 8Gi, ephemeral-storage: 4Gi}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: armada-default}
value: 1000
