---
{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {nvidia.com/gpu: 8, cpu: 64, memory: 512Gi}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-autoscaler-status, namespace: kube-system}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: gpus}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors: [{name: gpus, resources: [{name: nvidia.com/gpu, nominalQuota: 64}]}]
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q, namespace: ml}, spec: {clusterQueue: team}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  name: job-train
  namespace: ml
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: "1"}]
spec:
  queueName: q
  podSets:
  - name: main
    count: 1
    template:
      spec:
        containers: [{name: main, image: "example.com/train:1", resources: {limits: {nvidia.com/gpu: 16}}}]
status:
  admission:
    clusterQueue: team
    podSetAssignments: [{name: main, count: 1, flavors: {nvidia.com/gpu: gpus}, resourceUsage: {nvidia.com/gpu: 16}}]
