apiVersion: v1
kind: Node
metadata: {name: a, resourceVersion: '1'}
status:
  allocatable: {cpu: 16, memory: 64Gi, pods: 110}
  conditions: [{type: Ready, status: 'True'}]
  nodeInfo: {kubeletVersion: v1.36.3}
