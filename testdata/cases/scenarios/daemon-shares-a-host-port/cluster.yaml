apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
preemptionPolicy: PreemptLowerPriority
value: 500
---
apiVersion: v1
kind: Namespace
metadata: {name: ml}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: a1, kubernetes.io/arch: amd64, kubernetes.io/hostname: a0, kubernetes.io/os: linux, pool: a,
    topology.kubernetes.io/zone: west}
  name: a0
status:
  allocatable: {cpu: '12', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '8', pods: '110'}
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
  allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '8', pods: '110'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: v1
kind: Pod
metadata:
  labels: {app: cache, topology.kubernetes.io/zone: west}
  name: cache1
  namespace: ml
spec:
  containers:
  - image: trainer:1
    name: main
    ports:
    - {containerPort: 8080, hostIP: 192.0.2.1, hostPort: 8080, protocol: TCP}
    resources:
      limits: {cpu: '1', nvidia.com/gpu: '2'}
      requests: {cpu: '1', nvidia.com/gpu: '2'}
  nodeName: a0
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Never
---
apiVersion: v1
kind: Pod
metadata:
  labels: {app: agent, topology.kubernetes.io/zone: west}
  name: agent0
  namespace: ml
  ownerReferences:
  - {apiVersion: apps/v1, controller: true, kind: DaemonSet, name: agent, uid: '1'}
spec:
  containers:
  - image: trainer:1
    name: main
    ports:
    - {containerPort: 8080, hostIP: 192.0.2.1, hostPort: 8080, protocol: TCP}
    resources:
      limits: {cpu: '2'}
      requests: {cpu: '2'}
  nodeName: a0
  preemptionPolicy: PreemptLowerPriority
  priority: 500
  priorityClassName: high
  restartPolicy: Never
