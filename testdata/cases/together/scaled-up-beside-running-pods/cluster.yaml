apiVersion: v1
kind: Node
metadata: {name: a, labels: {pool: a}}
status: {allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 4}}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {pool: b}}
status: {allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 1}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: default, name: serve}
spec:
  replicas: 1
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
  nodeName: b
  containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
status: {phase: Running}
