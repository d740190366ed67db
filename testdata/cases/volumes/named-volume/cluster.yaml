apiVersion: v1
kind: Node
metadata: {name: a1, labels: {kubernetes.io/hostname: a1, topology.kubernetes.io/zone: a}}
status: {allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 4}}
---
apiVersion: v1
kind: Node
metadata: {name: b1, labels: {kubernetes.io/hostname: b1, topology.kubernetes.io/zone: b}}
status: {allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 4}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: standard, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
provisioner: disk.example.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: corpus}
spec:
  storageClassName: ""
  accessModes: [ReadWriteOnce]
  capacity: {storage: 10Gi}
  nfs: {server: files.example.com, path: /data}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: weights}
spec:
  storageClassName: ""
  accessModes: [ReadWriteOnce]
  capacity: {storage: 10Gi}
  nfs: {server: files.example.com, path: /data}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: zonal, labels: {topology.kubernetes.io/zone: c}}
spec:
  storageClassName: standard
  accessModes: [ReadWriteOnce]
  capacity: {storage: 10Gi}
  csi: {driver: disk.example.com, volumeHandle: zonal}
  claimRef: {namespace: ml, name: zonal}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: zonal, namespace: ml}
spec: {storageClassName: standard, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}, volumeName: zonal}
status: {phase: Bound}
