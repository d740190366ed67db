apiVersion: v1
kind: Node
metadata:
  name: a
  labels: {kubernetes.io/hostname: a}
status:
  allocatable: {cpu: 16, memory: 64Gi, pods: 110, nvidia.com/gpu: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: chat-5d9f-x
  namespace: ml
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: chat-5d9f, uid: "1", controller: true}]
spec:
  nodeName: a
  containers:
  - name: main
    image: trainer:1
    resources: {limits: {nvidia.com/gpu: 1}}
