apiVersion: v1
kind: Node
metadata:
  name: a
  labels: {kubernetes.io/hostname: a}
status:
  allocatable: {cpu: 16, memory: 64Gi, pods: 110, nvidia.com/gpu: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: b
  labels: {kubernetes.io/hostname: b}
status:
  allocatable: {cpu: 16, memory: 64Gi, pods: 110, nvidia.com/gpu: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: cpu
  labels: {kubernetes.io/hostname: cpu}
status:
  allocatable: {cpu: 16, memory: 64Gi, pods: 110}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: once, namespace: ml}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: many, namespace: ml}
spec: {accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: held, namespace: ml}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: single, namespace: ml}
spec: {accessModes: [ReadWriteOncePod], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Pod
metadata:
  name: loader
  namespace: ml
spec:
  nodeName: cpu
  volumes: [{name: data, persistentVolumeClaim: {claimName: held}}]
  containers:
  - name: main
    image: trainer:1
    resources: {}
---
apiVersion: v1
kind: Pod
metadata:
  name: writer
  namespace: ml
spec:
  nodeName: a
  volumes: [{name: data, persistentVolumeClaim: {claimName: single}}]
  containers:
  - name: main
    image: trainer:1
    resources: {}
