apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels: {pool: cpu}
status:
  allocatable: {cpu: 8, memory: 32Gi, pods: 110}
  conditions: [{type: Ready, status: "True"}]
  nodeInfo: {kubeletVersion: v1.33.4}
