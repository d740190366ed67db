apiVersion: v1
kind: Node
metadata:
  name: gpu-1
status:
  allocatable: {cpu: 64, memory: 512Gi, ephemeral-storage: 400Gi, nvidia.com/gpu: 8}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: armada-default}
value: 1000
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: bounded, namespace: ml}
spec:
  scopes: [Terminating]
  hard: {requests.cpu: 500m}
