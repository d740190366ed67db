apiVersion: v1
kind: Node
metadata:
  name: a0
  labels: {pool: a, kubernetes.io/hostname: a0}
status:
  allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 4, pods: 110}
  conditions: [{type: Ready, status: 'True'}]
---
apiVersion: v1
kind: Node
metadata:
  name: b0
  labels: {pool: b, kubernetes.io/hostname: b0}
status:
  allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 8, pods: 110}
  conditions: [{type: Ready, status: 'True'}]
---
apiVersion: v1
kind: Pod
metadata: {name: other, namespace: default, labels: {app: other}}
spec:
  nodeName: a0
  containers: [{name: main, image: 'cache:1', resources: {limits: {nvidia.com/gpu: 4}}}]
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
kind: ResourceFlavor
metadata: {name: b}
spec:
  nodeLabels: {pool: b}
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
      resources: [{name: nvidia.com/gpu, nominalQuota: 4}]
    - name: b
      resources: [{name: nvidia.com/gpu, nominalQuota: 8}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: ml, namespace: default}
spec: {clusterQueue: ml}
