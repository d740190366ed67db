apiVersion: v1
kind: Node
metadata: {name: a, labels: {pool: a}}
status: {allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {pool: b}}
status: {allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: c, labels: {pool: c}}
status: {allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: d, labels: {pool: d}}
status: {allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 8}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: a}, spec: {nodeLabels: {pool: a}}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: b}, spec: {nodeLabels: {pool: b}}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: c}, spec: {nodeLabels: {pool: c}}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: d}, spec: {nodeLabels: {pool: d}}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: high}, value: 1000}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: ml}
spec:
  namespaceSelector: {}
  preemption: {withinClusterQueue: LowerPriority}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: a, resources: [{name: nvidia.com/gpu, nominalQuota: 1}]}
    - {name: b, resources: [{name: nvidia.com/gpu, nominalQuota: 1}]}
    - {name: c, resources: [{name: nvidia.com/gpu, nominalQuota: 1}]}
    - {name: d, resources: [{name: nvidia.com/gpu, nominalQuota: 2}]}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: gpu, namespace: default}, spec: {clusterQueue: ml}}
