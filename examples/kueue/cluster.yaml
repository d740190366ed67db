# Two teams share three nodes through Kueue. The other team has 12 of the 24 GPUs reserved.
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Namespace, metadata: {name: ml}}
- apiVersion: v1
  kind: Node
  metadata: {name: h100-1, labels: {pool: h100}}
  status: {allocatable: {cpu: 192, memory: 2Ti, nvidia.com/gpu: 8}}
- apiVersion: v1
  kind: Node
  metadata: {name: h100-2, labels: {pool: h100}}
  status: {allocatable: {cpu: 192, memory: 2Ti, nvidia.com/gpu: 8}}
- apiVersion: v1
  kind: Node
  metadata: {name: h100-3, labels: {pool: h100}}
  status: {allocatable: {cpu: 192, memory: 2Ti, nvidia.com/gpu: 8}}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ResourceFlavor
  metadata: {name: h100}
  spec: {nodeLabels: {pool: h100}}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata: {name: ml}
  spec:
    cohortName: research
    namespaceSelector: {}
    resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors:
      - name: h100
        resources: [{name: nvidia.com/gpu, nominalQuota: 8, borrowingLimit: 8}]
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata: {name: speech}
  spec:
    cohortName: research
    namespaceSelector: {}
    resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors:
      - name: h100
        resources: [{name: nvidia.com/gpu, nominalQuota: 16}]
  status:
    flavorsReservation:
    - name: h100
      resources: [{name: nvidia.com/gpu, total: 12}]
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata: {name: gpu, namespace: ml}
  spec: {clusterQueue: ml}
