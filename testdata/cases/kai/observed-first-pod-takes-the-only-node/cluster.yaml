apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: train}
value: 50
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
  labels: {kai.scheduler/node-pool: lane, kubernetes.io/hostname: node-0}
status:
  allocatable: {cpu: '64', memory: 512Gi, nvidia.com/gpu: '8', pods: '110'}
---
kind: Node
apiVersion: v1
metadata:
  name: node-1
  labels: {kai.scheduler/node-pool: lane, kubernetes.io/hostname: node-1}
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
    gpu: {quota: 16, overQuotaWeight: 1, limit: 16}
    cpu: {quota: -1, overQuotaWeight: 1, limit: -1}
    memory: {quota: -1, overQuotaWeight: 1, limit: -1}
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
    cpu: {quota: -1, overQuotaWeight: 1, limit: -1}
    memory: {quota: -1, overQuotaWeight: 1, limit: -1}
---
kind: Queue
apiVersion: scheduling.run.ai/v2
metadata:
  name: team-2
  labels: {kai.scheduler/node-pool: lane}
spec:
  parentQueue: org-0
  resources:
    gpu: {quota: -1, limit: -1}
    cpu: {quota: 32000, overQuotaWeight: 1, limit: -1}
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
spec: {minMember: 1, queue: team-2, priorityClassName: train}
---
kind: Pod
apiVersion: v1
metadata:
  name: running-0
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
spec:
  containers:
  - name: main
    image: example.com/main:1
    resources:
      limits: {cpu: '4', memory: 4Gi}
  nodeName: node-0
  schedulerName: default-scheduler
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
      limits: {cpu: '2', memory: 2Gi, nvidia.com/gpu: '2'}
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
      limits: {cpu: '2', memory: 2Gi, nvidia.com/gpu: '2'}
  nodeName: node-0
  schedulerName: kai-scheduler
---
kind: Pod
apiVersion: v1
metadata:
  name: running-3
  namespace: lane
  labels: {kai.scheduler/node-pool: lane}
spec:
  containers:
  - name: main
    image: example.com/main:1
    resources:
      limits: {cpu: '4', memory: 4Gi, nvidia.com/gpu: '2'}
  nodeName: node-0
  schedulerName: default-scheduler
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
      limits: {cpu: '4', memory: 4Gi, nvidia.com/gpu: '4'}
  nodeName: node-1
  schedulerName: kai-scheduler
