apiVersion: v1
kind: Node
metadata:
  name: n0
  labels: {pool: a, kubernetes.io/hostname: n0}
status:
  allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 4, pods: 110}
  conditions: [{type: Ready, status: 'True'}]
---
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {pool: a, kubernetes.io/hostname: n1}
status:
  allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 4, pods: 110}
  conditions: [{type: Ready, status: 'True'}]
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: n0}
spec:
  drivers: [{name: disk.example.com, nodeID: n0, allocatable: {count: 1}}]
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: n1}
spec:
  drivers: [{name: disk.example.com, nodeID: n1, allocatable: {count: 3}}]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  claimRef: {name: data, namespace: default}
  csi: {driver: disk.example.com, volumeHandle: data}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data, namespace: default}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: ''
  volumeName: data
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: model}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  claimRef: {name: model, namespace: default}
  csi: {driver: disk.example.com, volumeHandle: model}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: model, namespace: default}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: ''
  volumeName: model
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: logs}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  claimRef: {name: logs, namespace: default}
  csi: {driver: disk.example.com, volumeHandle: logs}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: logs, namespace: default}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: ''
  volumeName: logs
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: hosts}
spec:
  levels: [{nodeLabel: kubernetes.io/hostname}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: a}
spec:
  nodeLabels: {pool: a}
  topologyName: hosts
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: ml}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - name: a
      resources: [{name: nvidia.com/gpu, nominalQuota: 64}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: ml, namespace: default}
spec: {clusterQueue: ml}
