apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
preemptionPolicy: PreemptLowerPriority
value: 500
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: low}
preemptionPolicy: PreemptLowerPriority
value: -10
---
apiVersion: v1
kind: Namespace
metadata: {name: ml}
---
apiVersion: v1
kind: Node
metadata:
  labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: a1, kubernetes.io/os: linux, pool: a}
  name: a1
status:
  allocatable: {cpu: '16', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '4', pods: '110'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: a2, kubernetes.io/arch: amd64, kubernetes.io/hostname: a2, kubernetes.io/os: linux, pool: a,
    topology.kubernetes.io/zone: west}
  name: a2
status:
  allocatable: {cpu: '16', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '4', pods: '110'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: b1, kubernetes.io/arch: amd64, kubernetes.io/hostname: b0, kubernetes.io/os: linux, pool: b,
    topology.kubernetes.io/zone: east}
  name: b0
status:
  allocatable: {cpu: '16', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '4', pods: '110'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: b2, kubernetes.io/arch: amd64, kubernetes.io/hostname: b1, kubernetes.io/os: linux, pool: b,
    topology.kubernetes.io/zone: east}
  name: b1
status:
  allocatable: {cpu: '16', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '4', pods: '110'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: b1, kubernetes.io/arch: amd64, kubernetes.io/hostname: b2, kubernetes.io/os: linux, pool: b,
    topology.kubernetes.io/zone: west}
  name: b2
status:
  allocatable: {cpu: '16', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '4', pods: '110'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: c2, kubernetes.io/arch: amd64, kubernetes.io/hostname: c1, kubernetes.io/os: linux, pool: c,
    topology.kubernetes.io/zone: east}
  name: c1
status:
  allocatable: {cpu: '12', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '4', pods: '110'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: quota, namespace: ml}
spec:
  hard: {limits.cpu: '4', pods: '100'}
status:
  hard: {limits.cpu: '4', pods: '100'}
  used: {limits.cpu: '15', pods: '11'}
---
apiVersion: v1
kind: Pod
metadata:
  labels: {app: cache, topology.kubernetes.io/zone: east}
  name: cache4
  namespace: ml
spec:
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {cpu: '2', nvidia.com/gpu: '4'}
      requests: {cpu: '2', nvidia.com/gpu: '4'}
  nodeName: b0
  preemptionPolicy: PreemptLowerPriority
  priority: 500
  priorityClassName: high
  restartPolicy: Never
---
apiVersion: v1
kind: Pod
metadata:
  labels: {app: cache, topology.kubernetes.io/zone: west}
  name: cache9
  namespace: ml
spec:
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {cpu: 1500m, nvidia.com/gpu: '3'}
      requests: {cpu: 1500m, nvidia.com/gpu: '3'}
  nodeName: b2
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Never
---
apiVersion: v1
kind: Pod
metadata:
  labels: {app: cache, topology.kubernetes.io/zone: west}
  name: cache3
  namespace: ml
spec:
  containers:
  - image: trainer:1
    name: main
    ports:
    - {containerPort: 8080, hostPort: 8080, protocol: UDP}
    resources:
      limits: {cpu: '1', nvidia.com/gpu: '2'}
      requests: {cpu: '1', nvidia.com/gpu: '2'}
  nodeName: a2
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Never
---
apiVersion: v1
kind: Pod
metadata:
  labels: {app: cache, topology.kubernetes.io/zone: east}
  name: cache5
  namespace: neighbours
spec:
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {cpu: '1', nvidia.com/gpu: '2'}
      requests: {cpu: '1', nvidia.com/gpu: '2'}
  nodeName: b1
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Never
---
apiVersion: v1
kind: Pod
metadata:
  labels: {app: cache, topology.kubernetes.io/zone: east}
  name: cache6
  namespace: ml
spec:
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {cpu: 500m, nvidia.com/gpu: '1'}
      requests: {cpu: 500m, nvidia.com/gpu: '1'}
  nodeName: b1
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Never
---
apiVersion: v1
kind: Pod
metadata:
  labels: {app: cache, topology.kubernetes.io/zone: east}
  name: cache7
  namespace: ml
spec:
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {cpu: 500m, nvidia.com/gpu: '1'}
      requests: {cpu: 500m, nvidia.com/gpu: '1'}
  nodeName: b1
  preemptionPolicy: PreemptLowerPriority
  priority: 500
  priorityClassName: high
  restartPolicy: Never
---
apiVersion: v1
kind: Pod
metadata:
  labels: {app: cache, topology.kubernetes.io/zone: east}
  name: cache11
  namespace: ml
spec:
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {cpu: '2', nvidia.com/gpu: '4'}
      requests: {cpu: '2', nvidia.com/gpu: '4'}
  nodeName: c1
  preemptionPolicy: PreemptLowerPriority
  priority: -10
  priorityClassName: low
  restartPolicy: Never
---
apiVersion: v1
kind: Pod
metadata:
  labels: {app: cache}
  name: cache1
  namespace: ml
spec:
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {cpu: '2', nvidia.com/gpu: '4'}
      requests: {cpu: '2', nvidia.com/gpu: '4'}
  nodeName: a1
  preemptionPolicy: PreemptLowerPriority
  priority: 500
  priorityClassName: high
  restartPolicy: Never
