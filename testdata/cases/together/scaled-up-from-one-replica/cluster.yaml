apiVersion: v1
kind: Node
metadata: {name: a, labels: {pool: a}}
status: {allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 8}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: a}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: ml}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors: [{name: a, resources: [{name: nvidia.com/gpu, nominalQuota: 3}]}]
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: gpu, namespace: default}, spec: {clusterQueue: ml}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {namespace: default, name: serve, labels: {kueue.x-k8s.io/queue-name: gpu}}
spec:
  replicas: 1
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: serve-5d9c7b6f4d-x7k2p
  namespace: default
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: serve-5d9c7b6f4d, uid: serve-5d9c7b6f4d, controller: true}]
spec:
  nodeName: a
  containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
status: {phase: Running}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: pod-serve-5d9c7b6f4d-x7k2p-1a2b3
  namespace: default
  ownerReferences: [{apiVersion: v1, kind: Pod, name: serve-5d9c7b6f4d-x7k2p, uid: p, controller: true}]
spec:
  queueName: gpu
  podSets:
  - name: main
    count: 1
    template:
      spec:
        containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
status:
  conditions: [{type: QuotaReserved, status: "True"}, {type: Admitted, status: "True"}]
  admission:
    clusterQueue: ml
    podSetAssignments: [{name: main, count: 1, flavors: {nvidia.com/gpu: a}, resourceUsage: {nvidia.com/gpu: 1}}]
