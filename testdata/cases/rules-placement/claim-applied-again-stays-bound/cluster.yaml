apiVersion: v1
kind: Node
metadata: {name: gpu-1, labels: {zone: a}}
status:
  allocatable: {cpu: 64, memory: 256Gi, nvidia.com/gpu: 8}
---
apiVersion: v1
kind: Node
metadata: {name: cpu-1, labels: {zone: b}}
status:
  allocatable: {cpu: 64, memory: 256Gi, nvidia.com/gpu: 0}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data, namespace: ml}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Ti}}
  volumeName: disk
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec:
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions: [{key: zone, operator: In, values: [b]}]
