apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: train}
value: 50
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: build-preemptible}
value: 75
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: build}
value: 100
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: inference}
value: 125
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: nvidia}
handler: nvidia
---
apiVersion: kai.scheduler/v1alpha1
kind: Topology
metadata: {name: racks}
spec:
  levels:
  - {nodeLabel: topology.kubernetes.io/zone}
  - {nodeLabel: example.com/rack, alias: rack}
  - {nodeLabel: kubernetes.io/hostname}
---
apiVersion: kai.scheduler/v1
kind: SchedulingShard
metadata: {name: lane}
spec: {partitionLabelValue: lane}
---
apiVersion: kai.scheduler/v1
kind: Config
metadata: {name: kai-config}
---
kind: Node
apiVersion: v1
metadata:
  name: node-0
  labels: {example.com/rack: r2, kai.scheduler/node-pool: lane, kubernetes.io/hostname: node-0, nvidia.com/gpu.memory: '40960',
    topology.kubernetes.io/zone: b}
status:
  allocatable: {cpu: '64', memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}
---
kind: Node
apiVersion: v1
metadata:
  name: node-1
  labels: {example.com/rack: r1, kai.scheduler/node-pool: lane, kubernetes.io/hostname: node-1, nvidia.com/gpu.memory: '40960',
    topology.kubernetes.io/zone: b}
status:
  allocatable: {cpu: '64', memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}
---
kind: Node
apiVersion: v1
metadata:
  name: node-2
  labels: {example.com/rack: r1, kai.scheduler/node-pool: lane, kubernetes.io/hostname: node-2, nvidia.com/gpu.memory: '16384',
    topology.kubernetes.io/zone: b}
status:
  allocatable: {cpu: '64', memory: 512Gi, nvidia.com/gpu: '4', pods: '110'}
---
kind: Node
apiVersion: v1
metadata:
  name: node-3
  labels: {example.com/rack: r1, kai.scheduler/node-pool: lane, kubernetes.io/hostname: node-3, nvidia.com/gpu.memory: '16384',
    topology.kubernetes.io/zone: b}
status:
  allocatable: {cpu: '64', memory: 512Gi, nvidia.com/gpu: '4', pods: '110'}
---
kind: Node
apiVersion: v1
metadata:
  name: node-4
  labels: {example.com/rack: r1, kai.scheduler/node-pool: lane, kubernetes.io/hostname: node-4, nvidia.com/gpu.memory: '40960',
    topology.kubernetes.io/zone: b}
status:
  allocatable: {cpu: '64', memory: 512Gi, nvidia.com/gpu: '4', pods: '110'}
---
kind: Queue
apiVersion: scheduling.run.ai/v2
metadata:
  name: org-0
  labels: {kai.scheduler/node-pool: lane}
spec:
  resources:
    gpu: {quota: 8, limit: -1}
    cpu: {overQuotaWeight: 1, limit: -1}
    memory: {quota: -1, overQuotaWeight: 1, limit: -1}
---
kind: Queue
apiVersion: scheduling.run.ai/v2
metadata:
  name: org-1
  labels: {kai.scheduler/node-pool: lane}
spec:
  resources:
    gpu: {quota: 4, overQuotaWeight: 1, limit: -1}
    cpu: {quota: -1, overQuotaWeight: 1, limit: -1}
    memory: {quota: -1, overQuotaWeight: 1, limit: -1}
---
kind: Queue
apiVersion: scheduling.run.ai/v2
metadata:
  name: team-0
  labels: {kai.scheduler/node-pool: lane}
spec:
  parentQueue: org-1
  resources:
    gpu: {quota: 4, limit: -1}
    cpu: {quota: -1, overQuotaWeight: 1, limit: -1}
    memory: {quota: -1, overQuotaWeight: 1, limit: -1}
  priority: 50
---
kind: Queue
apiVersion: scheduling.run.ai/v2
metadata:
  name: team-1
  labels: {kai.scheduler/node-pool: lane}
spec:
  parentQueue: org-0
  resources:
    gpu: {quota: 12, limit: -1}
    cpu: {quota: -1, overQuotaWeight: 1, limit: -1}
    memory: {quota: -1, overQuotaWeight: 1, limit: -1}
---
kind: Queue
apiVersion: scheduling.run.ai/v2
metadata:
  name: team-2
  labels: {kai.scheduler/node-pool: lane}
spec:
  parentQueue: org-1
  resources:
    gpu: {quota: 8, overQuotaWeight: 1, limit: -1}
    cpu: {quota: -1, overQuotaWeight: 1, limit: -1}
    memory: {quota: -1, overQuotaWeight: 1, limit: -1}
---
kind: PodGroup
apiVersion: scheduling.run.ai/v2alpha2
metadata:
  name: group-0
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
spec: {minMember: 2, queue: team-2, priorityClassName: train}
---
kind: PodGroup
apiVersion: scheduling.run.ai/v2alpha2
metadata:
  name: group-1
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
spec: {minMember: 1, queue: team-1, priorityClassName: inference}
---
kind: PodGroup
apiVersion: scheduling.run.ai/v2alpha2
metadata:
  name: group-2
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
spec: {minMember: 1, queue: team-0, priorityClassName: build-preemptible}
---
kind: PodGroup
apiVersion: scheduling.run.ai/v2alpha2
metadata:
  name: group-3
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
spec: {minMember: 2, queue: team-1, priorityClassName: inference}
---
kind: PodGroup
apiVersion: scheduling.run.ai/v2alpha2
metadata:
  name: group-4
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
spec: {minMember: 1, queue: team-1, priorityClassName: train}
---
kind: PodGroup
apiVersion: scheduling.run.ai/v2alpha2
metadata:
  name: group-6
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
spec: {minMember: 1, queue: team-1, priorityClassName: build}
---
kind: PodGroup
apiVersion: scheduling.run.ai/v2alpha2
metadata:
  name: group-7
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
spec: {minMember: 1, queue: team-1, priorityClassName: train}
---
kind: Pod
apiVersion: v1
metadata:
  name: running-0
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
  annotations: {pod-group-name: group-0}
spec:
  containers:
  - name: main
    image: example.com/main:1
    resources:
      limits: {cpu: '1', memory: 1Gi, nvidia.com/gpu: '2'}
  nodeName: node-0
  schedulerName: kai-scheduler
---
kind: Pod
apiVersion: v1
metadata:
  name: running-1
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
  annotations: {pod-group-name: group-0}
spec:
  containers:
  - name: main
    image: example.com/main:1
    resources:
      limits: {cpu: '1', memory: 1Gi, nvidia.com/gpu: '2'}
  nodeName: node-0
  schedulerName: kai-scheduler
---
kind: Pod
apiVersion: v1
metadata:
  name: running-2
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
  annotations: {pod-group-name: group-1}
spec:
  containers:
  - name: main
    image: example.com/main:1
    resources:
      limits: {cpu: '1', memory: 1Gi, nvidia.com/gpu: '2'}
  nodeName: node-1
  schedulerName: kai-scheduler
---
kind: Pod
apiVersion: v1
metadata:
  name: running-3
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
  annotations: {pod-group-name: group-2}
spec:
  containers:
  - name: main
    image: example.com/main:1
    resources:
      limits: {cpu: '4', memory: 4Gi, nvidia.com/gpu: '4'}
  nodeName: node-0
  schedulerName: kai-scheduler
---
kind: Pod
apiVersion: v1
metadata:
  name: running-4
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
  annotations: {pod-group-name: group-2}
spec:
  containers:
  - name: main
    image: example.com/main:1
    resources:
      limits: {cpu: '4', memory: 4Gi, nvidia.com/gpu: '4'}
  nodeName: node-4
  schedulerName: kai-scheduler
---
kind: Pod
apiVersion: v1
metadata:
  name: running-5
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
  annotations: {pod-group-name: group-3}
spec:
  containers:
  - name: main
    image: example.com/main:1
    resources:
      limits: {cpu: '2', memory: 2Gi, nvidia.com/gpu: '1'}
  nodeName: node-1
  schedulerName: kai-scheduler
---
kind: Pod
apiVersion: v1
metadata:
  name: running-6
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
  annotations: {pod-group-name: group-3}
spec:
  containers:
  - name: main
    image: example.com/main:1
    resources:
      limits: {cpu: '2', memory: 2Gi, nvidia.com/gpu: '1'}
  nodeName: node-2
  schedulerName: kai-scheduler
---
kind: Pod
apiVersion: v1
metadata:
  name: running-7
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
  annotations: {pod-group-name: group-4}
spec:
  containers:
  - name: main
    image: example.com/main:1
    resources:
      limits: {cpu: '4', memory: 4Gi, nvidia.com/gpu: '2'}
  nodeName: node-2
  schedulerName: kai-scheduler
---
kind: Pod
apiVersion: v1
metadata:
  name: running-10
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
  annotations: {pod-group-name: group-6}
spec:
  containers:
  - name: main
    image: example.com/main:1
    resources:
      limits: {cpu: '4', memory: 4Gi, nvidia.com/gpu: '4'}
  nodeName: node-1
  schedulerName: kai-scheduler
---
kind: Pod
apiVersion: v1
metadata:
  name: running-11
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
  annotations: {pod-group-name: group-7}
spec:
  containers:
  - name: main
    image: example.com/main:1
    resources:
      limits: {cpu: '2', memory: 2Gi, nvidia.com/gpu: '4'}
  nodeName: node-3
  schedulerName: kai-scheduler
