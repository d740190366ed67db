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
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: nvidia}
handler: nvidia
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
  labels: {example.com/rack: r2, kai.scheduler/node-pool: lane, kubernetes.io/hostname: node-0, nvidia.com/gpu.memory: '16384',
    topology.kubernetes.io/zone: a}
spec: {unschedulable: true}
status:
  allocatable: {cpu: '64', memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}
---
kind: Node
apiVersion: v1
metadata:
  name: node-1
  labels: {example.com/rack: r2, kai.scheduler/node-pool: lane, kubernetes.io/hostname: node-1, nvidia.com/gpu.memory: '40960',
    topology.kubernetes.io/zone: b}
status:
  allocatable: {cpu: '64', memory: 512Gi, nvidia.com/gpu: '4', pods: '110'}
---
kind: Node
apiVersion: v1
metadata:
  name: node-2
  labels: {example.com/rack: r2, kai.scheduler/node-pool: lane, kubernetes.io/hostname: node-2, topology.kubernetes.io/zone: b}
spec: {unschedulable: true}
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
    gpu: {quota: 8, limit: 16}
    cpu: {quota: -1, overQuotaWeight: 1, limit: -1}
    memory: {quota: 140000, overQuotaWeight: 1, limit: -1}
---
kind: Queue
apiVersion: scheduling.run.ai/v2
metadata:
  name: team-0
  labels: {kai.scheduler/node-pool: lane}
spec:
  parentQueue: org-0
  resources:
    gpu: {quota: 6, overQuotaWeight: 1, limit: -1}
    cpu: {quota: 32000, overQuotaWeight: 1, limit: -1}
    memory: {quota: -1, overQuotaWeight: 1, limit: -1}
---
kind: Queue
apiVersion: scheduling.run.ai/v2
metadata:
  name: team-1
  labels: {kai.scheduler/node-pool: lane}
spec:
  parentQueue: org-0
  resources:
    gpu: {quota: 4, overQuotaWeight: 1, limit: -1}
    cpu: {quota: -1, overQuotaWeight: 1, limit: -1}
    memory: {quota: 17000, overQuotaWeight: 1, limit: -1}
---
kind: PodGroup
apiVersion: scheduling.run.ai/v2alpha2
metadata:
  name: group-0
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
spec: {minMember: 1, queue: team-1, priorityClassName: build-preemptible, preemptibility: semi-preemptible}
---
kind: PodGroup
apiVersion: scheduling.run.ai/v2alpha2
metadata:
  name: group-1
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
      limits: {cpu: '4', memory: 4Gi, nvidia.com/gpu: '4'}
  nodeName: node-1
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
      limits: {cpu: '4', memory: 4Gi, nvidia.com/gpu: '4'}
  nodeName: node-0
  schedulerName: kai-scheduler
---
kind: Pod
apiVersion: v1
metadata:
  name: running-2
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
  annotations: {pod-group-name: group-0}
spec:
  containers:
  - name: main
    image: example.com/main:1
    resources:
      limits: {cpu: '4', memory: 4Gi, nvidia.com/gpu: '4'}
  nodeName: node-2
  schedulerName: kai-scheduler
---
kind: Pod
apiVersion: v1
metadata:
  name: running-3
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
  annotations: {pod-group-name: group-1}
spec:
  containers:
  - name: main
    image: example.com/main:1
    resources:
      limits: {cpu: '4', memory: 4Gi, nvidia.com/gpu: '2'}
  nodeName: node-0
  schedulerName: kai-scheduler
---
kind: Pod
apiVersion: v1
metadata:
  name: running-4
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
  annotations: {pod-group-name: group-1}
spec:
  containers:
  - name: main
    image: example.com/main:1
    resources:
      limits: {cpu: '4', memory: 4Gi, nvidia.com/gpu: '2'}
  nodeName: node-0
  schedulerName: kai-scheduler
