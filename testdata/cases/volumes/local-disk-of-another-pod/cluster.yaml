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
metadata: {name: wiped}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: kept}
provisioner: kubernetes.io/no-provisioner
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: a1-0}
spec:
  storageClassName: wiped
  accessModes: [ReadWriteOnce]
  capacity: {storage: 10Gi}
  local: {path: /mnt/disk}
  nodeAffinity:
    required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a1]}]}]}
  claimRef: {namespace: other, name: old-scratch}
  persistentVolumeReclaimPolicy: Delete
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: a1-1}
spec:
  storageClassName: kept
  accessModes: [ReadWriteOnce]
  capacity: {storage: 10Gi}
  local: {path: /mnt/disk}
  nodeAffinity:
    required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a1]}]}]}
  claimRef: {namespace: other, name: old-more}
---
apiVersion: v1
kind: Pod
metadata: {name: old, namespace: other}
spec:
  nodeName: a1
  volumes:
  - {name: scratch, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: wiped, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}}}
  - {name: more, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: kept, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}}}
  containers: [{name: main, image: "trainer:1"}]
