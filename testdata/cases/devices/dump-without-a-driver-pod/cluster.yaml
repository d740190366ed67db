apiVersion: v1
kind: Node
metadata: {name: a, resourceVersion: '1'}
status:
  allocatable: {cpu: 16, memory: 64Gi, pods: 110}
  conditions: [{type: Ready, status: 'True'}]
  nodeInfo: {kubeletVersion: v1.36.3}
---
apiVersion: v1
kind: Pod
metadata:
  name: kube-proxy-x7k2p
  namespace: kube-system
  resourceVersion: '2'
  ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: kube-proxy, uid: '1', controller: true}]
spec: {nodeName: a, containers: [{name: main, image: 'agent:1'}]}
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: default, resourceVersion: '3'}
spec: {nodeName: a, containers: [{name: main, image: 'web:1'}]}
