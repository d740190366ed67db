apiVersion: v1
kind: Node
metadata: {name: h100-1, labels: {pool: h100}, resourceVersion: "7"}
status:
  allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
spec: {nodeLabels: {pool: h100}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: research}
spec: {clusterQueue: research}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  namespaceSelector: {}
  cohortName: lab
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
status:
  flavorsReservation: [{name: h100, resources: [{name: nvidia.com/gpu, total: 6}]}]
---
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Pod, metadata: {name: dns, namespace: kube-system, resourceVersion: "8"}, spec: {nodeName: h100-1, containers: [{name: dns}]}}
- {apiVersion: v1, kind: Pod, metadata: {name: exporter, namespace: monitoring, resourceVersion: "9"}, spec: {nodeName: h100-1, containers: [{name: exporter}]}}
