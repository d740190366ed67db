apiVersion: v1
kind: Node
metadata: {name: h100-1, labels: {pool: h100}}
status:
  allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8}
---
apiVersion: v1
kind: Node
metadata: {name: h100-2, labels: {pool: h100}}
status:
  allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
spec: {nodeLabels: {pool: h100}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: research}
spec: {clusterQueue: research}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: other}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: other}
spec: {clusterQueue: other}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: job-train, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: "1"}]}
spec:
  queueName: research
  podSets:
  - name: main
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 8}}}
status:
  admission:
    clusterQueue: research
    podSetAssignments:
    - {name: main, count: 1, flavors: {nvidia.com/gpu: h100}, resourceUsage: {nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Pod
metadata: {name: train-x7k2p, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: "1", controller: true}]}
spec:
  restartPolicy: Never
  nodeName: h100-1
  containers:
  - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: job-smaller, ownerReferences: [{apiVersion: batch/v1, kind: Job, name: smaller, uid: "1"}]}
spec:
  queueName: other
  podSets:
  - name: main
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 8}}}
status:
  admission:
    clusterQueue: other
    podSetAssignments:
    - {name: main, count: 1, flavors: {nvidia.com/gpu: h100}, resourceUsage: {nvidia.com/gpu: 8}}
