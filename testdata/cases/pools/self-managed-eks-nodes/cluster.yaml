apiVersion: v1
kind: Node
metadata: {name: cpu-1, resourceVersion: "7"}
status:
  allocatable: {cpu: 4, memory: 16Gi}
  nodeInfo: {kubeletVersion: v1.33.5-eks-113cf36}
