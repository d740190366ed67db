apiVersion: v1
kind: Node
metadata:
  name: a-large
  labels: {pool: a, kubernetes.io/hostname: a-large}
status:
  allocatable: {cpu: 64, memory: 64Gi, nvidia.com/gpu: 4, pods: 110}
  conditions: [{type: Ready, status: 'True'}]
---
apiVersion: v1
kind: Node
metadata:
  name: a-small
  labels: {pool: a, kubernetes.io/hostname: a-small}
status:
  allocatable: {cpu: 4, memory: 64Gi, nvidia.com/gpu: 2, pods: 110}
  conditions: [{type: Ready, status: 'True'}]
---
apiVersion: v1
kind: Node
metadata:
  name: b-large
  labels: {pool: b, kubernetes.io/hostname: b-large}
status:
  allocatable: {cpu: 4, memory: 64Gi, nvidia.com/gpu: 4, pods: 110}
  conditions: [{type: Ready, status: 'True'}]
---
apiVersion: v1
kind: Node
metadata:
  name: b-small
  labels: {pool: b, kubernetes.io/hostname: b-small}
status:
  allocatable: {cpu: 64, memory: 64Gi, nvidia.com/gpu: 2, pods: 110}
  conditions: [{type: Ready, status: 'True'}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: a}
spec:
  nodeLabels: {pool: a}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: b}
spec:
  nodeLabels: {pool: b}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: ml}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu, nvidia.com/gpu]
    flavors:
    - name: a
      resources: [{name: cpu, nominalQuota: 64}, {name: nvidia.com/gpu, nominalQuota: 64}]
    - name: b
      resources: [{name: cpu, nominalQuota: 64}, {name: nvidia.com/gpu, nominalQuota: 64}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: ml, namespace: default}
spec: {clusterQueue: ml}
