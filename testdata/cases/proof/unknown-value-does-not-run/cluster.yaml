apiVersion: v1
kind: Node
metadata: {name: n1}
status:
  nodeInfo: {kubeletVersion: v1.36.3}
  allocatable: {cpu: 64, memory: 64Gi, pods: 110}
