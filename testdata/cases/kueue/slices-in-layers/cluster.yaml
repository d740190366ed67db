apiVersion: v1
kind: Node
metadata:
  name: n0
  labels: {pool: gpu, block: a, rack: '1'}
status:
  allocatable: {cpu: 8, nvidia.com/gpu: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {pool: gpu, block: a, rack: '1'}
status:
  allocatable: {cpu: 8, nvidia.com/gpu: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: n2
  labels: {pool: gpu, block: a, rack: '1'}
status:
  allocatable: {cpu: 8, nvidia.com/gpu: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: n3
  labels: {pool: gpu, block: a, rack: '2'}
status:
  allocatable: {cpu: 8, nvidia.com/gpu: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: n4
  labels: {pool: gpu, block: a, rack: '2'}
status:
  allocatable: {cpu: 8, nvidia.com/gpu: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: n5
  labels: {pool: gpu, block: b, rack: '1'}
status:
  allocatable: {cpu: 8, nvidia.com/gpu: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: n6
  labels: {pool: gpu, block: b, rack: '2'}
status:
  allocatable: {cpu: 8, nvidia.com/gpu: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: n7
  labels: {pool: gpu, block: b, rack: '3'}
status:
  allocatable: {cpu: 8, nvidia.com/gpu: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: n8
  labels: {pool: gpu, block: b, rack: '4'}
status:
  allocatable: {cpu: 8, nvidia.com/gpu: 1}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: fabric}
spec:
  levels:
  - {nodeLabel: block}
  - {nodeLabel: rack}
  - {nodeLabel: kubernetes.io/hostname}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: gpu}
spec:
  nodeLabels: {pool: gpu}
  topologyName: fabric
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: gpu}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - name: gpu
      resources:
      - {name: nvidia.com/gpu, nominalQuota: 64}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: gpu}
spec: {clusterQueue: gpu}
