apiVersion: v1
kind: Node
metadata:
  name: system-1
status:
  allocatable: {cpu: 4, memory: 16Gi}
---
apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata: {name: gpu-x7k}
