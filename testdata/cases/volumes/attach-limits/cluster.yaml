apiVersion: v1
kind: Node
metadata: {name: a1, labels: {kubernetes.io/hostname: a1, topology.kubernetes.io/zone: a}}
status: {allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 8}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: disk.example.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: a1}
spec:
  drivers: [{name: disk.example.com, nodeID: a1, allocatable: {count: 2}}]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: theirs}
spec:
  storageClassName: fast
  accessModes: [ReadWriteOnce]
  capacity: {storage: 10Gi}
  csi: {driver: disk.example.com, volumeHandle: theirs}
  claimRef: {namespace: other, name: notes}
---
apiVersion: v1
kind: Pod
metadata: {name: notebook, namespace: other}
spec:
  nodeName: a1
  volumes:
  - {name: notes, persistentVolumeClaim: {claimName: notes}}
  containers: [{name: main, image: "trainer:1"}]
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 100
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: shared, namespace: ml}
spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
status: {phase: Pending}
