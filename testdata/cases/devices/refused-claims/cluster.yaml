apiVersion: v1
kind: Node
metadata: {name: a, labels: {}}
status:
  allocatable: {cpu: 64, memory: 512Gi}
  nodeInfo: {kubeletVersion: v1.36.3}
---
apiVersion: v1
kind: Namespace
metadata: {name: default}
