apiVersion: v1
kind: Node
metadata: {name: a}
status: {allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 4}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve, namespace: default}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: serve-5d9c7b6f4d-x7k2p
  namespace: default
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: serve-5d9c7b6f4d, uid: serve-5d9c7b6f4d, controller: true}]
spec:
  nodeName: a
  containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
status: {phase: Running}
