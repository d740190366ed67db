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
metadata: {name: fast}
provisioner: disk.example.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: slow}
provisioner: disk.example.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: storage, namespace: ml}
spec: {hard: {requests.storage: 100Gi, fast.storageclass.storage.k8s.io/persistentvolumeclaims: 1}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: old, namespace: ml}
spec: {storageClassName: slow, accessModes: [ReadWriteOnce], resources: {requests: {storage: 40Gi}}}
status: {phase: Pending}
