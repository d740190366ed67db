apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata: {name: high}
value: 1000
---
apiVersion: v1
kind: Namespace
metadata: {name: ml}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: a2, kubernetes.io/arch: amd64, kubernetes.io/hostname: a0, kubernetes.io/os: linux, pool: a}
  name: a0
status:
  allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '4', pods: '110'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: a2, kubernetes.io/arch: amd64, kubernetes.io/hostname: a1, kubernetes.io/os: linux, pool: a,
    topology.kubernetes.io/zone: east}
  name: a1
status:
  allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '4', pods: '110'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: v1
kind: Node
metadata:
  labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: b0, kubernetes.io/os: linux, pool: b, topology.kubernetes.io/zone: west}
  name: b0
status:
  allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '4', pods: '110'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: b1, kubernetes.io/arch: amd64, kubernetes.io/hostname: b1, kubernetes.io/os: linux, pool: b}
  name: b1
status:
  allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '4', pods: '110'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: racks}
spec:
  levels:
  - {nodeLabel: example.com/rack}
  - {nodeLabel: kubernetes.io/hostname}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: a}
spec:
  nodeLabels: {pool: a}
  topologyName: racks
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: b}
spec:
  nodeLabels: {pool: b}
  topologyName: racks
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: queue0}
spec:
  flavorFungibility: {whenCanBorrow: MayStopSearch, whenCanPreempt: TryNextFlavor}
  namespaceSelector: {}
  preemption:
    borrowWithinCohort: {policy: Never}
    reclaimWithinCohort: LowerPriority
    withinClusterQueue: LowerOrNewerEqualPriority
  queueingStrategy: BestEffortFIFO
  resourceGroups:
  - coveredResources: [cpu, memory, nvidia.com/gpu]
    flavors:
    - name: a
      resources:
      - {name: cpu, nominalQuota: '64'}
      - {name: memory, nominalQuota: 256Gi}
      - {name: nvidia.com/gpu, nominalQuota: '8'}
    - name: b
      resources:
      - {name: cpu, nominalQuota: '8'}
      - {name: memory, nominalQuota: 256Gi}
      - {name: nvidia.com/gpu, nominalQuota: '8'}
  stopPolicy: None
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: queue0, namespace: ml}
spec: {clusterQueue: queue0, stopPolicy: None}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  creationTimestamp: '2027-01-04T21:51:42Z'
  labels: {kueue.x-k8s.io/job-uid: 88c3fd82-3494-4de7-9b58-6419bfa3d832}
  name: job-earlier0-4bb99
  namespace: ml
  ownerReferences:
  - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: earlier0, uid: 88c3fd82-3494-4de7-9b58-6419bfa3d832}
  uid: 3a6db966-1f17-41b7-ac20-d45fc80a32c7
spec:
  active: true
  podSets:
  - count: 1
    name: main
    template:
      metadata:
        labels: {app: web, batch.kubernetes.io/job-name: earlier0}
      spec:
        containers:
        - image: trainer:1
          name: main
          resources:
            limits: {cpu: '2', nvidia.com/gpu: '2'}
        restartPolicy: Never
        tolerations:
        - {key: dedicated, operator: Exists}
    topologyRequest: {podIndexLabel: batch.kubernetes.io/job-completion-index}
  priority: 10
  priorityClassRef: {group: kueue.x-k8s.io, kind: WorkloadPriorityClass, name: low}
  queueName: queue0
status:
  admission:
    clusterQueue: queue0
    podSetAssignments:
    - count: 1
      flavors: {cpu: a, nvidia.com/gpu: a}
      name: main
      resourceUsage: {cpu: '2', nvidia.com/gpu: '2'}
      topologyAssignment:
        levels: [kubernetes.io/hostname]
        slices:
        - domainCount: 1
          podCounts: {universal: 1}
          valuesPerLevel:
          - {universal: a0}
  conditions:
  - {lastTransitionTime: '2027-01-04T21:51:42Z', reason: QuotaReserved, status: 'True', type: QuotaReserved}
  - {lastTransitionTime: '2027-01-04T21:51:42Z', reason: Admitted, status: 'True', type: Admitted}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  creationTimestamp: '2027-01-04T21:51:43Z'
  labels: {kueue.x-k8s.io/job-uid: 1b85ffd9-bdfc-41aa-8dd2-958bcd79abb7}
  name: job-earlier1-77f40
  namespace: ml
  ownerReferences:
  - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: earlier1, uid: 1b85ffd9-bdfc-41aa-8dd2-958bcd79abb7}
  uid: 5484a52f-520b-46df-8578-704c22d12c38
spec:
  active: true
  podSets:
  - count: 2
    name: main
    template:
      metadata:
        labels: {app: web, batch.kubernetes.io/job-name: earlier1}
      spec:
        containers:
        - image: trainer:1
          name: main
          resources:
            limits: {cpu: '2', nvidia.com/gpu: '2'}
        restartPolicy: Never
        tolerations:
        - {key: dedicated, operator: Exists}
    topologyRequest: {podIndexLabel: batch.kubernetes.io/job-completion-index}
  priority: 100
  priorityClassRef: {group: kueue.x-k8s.io, kind: WorkloadPriorityClass, name: normal}
  queueName: queue0
status:
  admission:
    clusterQueue: queue0
    podSetAssignments:
    - count: 2
      flavors: {cpu: a, nvidia.com/gpu: a}
      name: main
      resourceUsage: {cpu: '4', nvidia.com/gpu: '4'}
      topologyAssignment:
        levels: [kubernetes.io/hostname]
        slices:
        - domainCount: 1
          podCounts: {universal: 2}
          valuesPerLevel:
          - {universal: a1}
  conditions:
  - {lastTransitionTime: '2027-01-04T21:51:43Z', reason: QuotaReserved, status: 'True', type: QuotaReserved}
  - {lastTransitionTime: '2027-01-04T21:51:43Z', reason: Admitted, status: 'True', type: Admitted}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  creationTimestamp: '2027-01-04T21:51:45Z'
  labels: {kueue.x-k8s.io/job-uid: d52c7a8e-f855-4d4b-a792-21c8f3d82721}
  name: job-earlier2-a095d
  namespace: ml
  ownerReferences:
  - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: earlier2, uid: d52c7a8e-f855-4d4b-a792-21c8f3d82721}
  uid: b87dd4c1-b83b-4aea-a10c-e01b83302d52
spec:
  active: true
  podSets:
  - count: 2
    name: main
    template:
      metadata:
        labels: {app: web, batch.kubernetes.io/job-name: earlier2}
      spec:
        containers:
        - image: trainer:1
          name: main
          resources:
            limits: {cpu: '1', nvidia.com/gpu: '2'}
        restartPolicy: Never
        tolerations:
        - {key: dedicated, operator: Exists}
    topologyRequest: {podIndexLabel: batch.kubernetes.io/job-completion-index}
  priority: 10
  priorityClassRef: {group: kueue.x-k8s.io, kind: WorkloadPriorityClass, name: low}
  queueName: queue0
status:
  admission:
    clusterQueue: queue0
    podSetAssignments:
    - count: 2
      flavors: {cpu: b, nvidia.com/gpu: b}
      name: main
      resourceUsage: {cpu: '2', nvidia.com/gpu: '4'}
      topologyAssignment:
        levels: [kubernetes.io/hostname]
        slices:
        - domainCount: 1
          podCounts: {universal: 2}
          valuesPerLevel:
          - {universal: b1}
  conditions:
  - {lastTransitionTime: '2027-01-04T21:51:45Z', reason: QuotaReserved, status: 'True', type: QuotaReserved}
  - {lastTransitionTime: '2027-01-04T21:51:45Z', reason: Admitted, status: 'True', type: Admitted}
---
apiVersion: v1
kind: Pod
metadata:
  annotations: {kueue.x-k8s.io/podset-unconstrained-topology: 'true', kueue.x-k8s.io/workload: job-earlier2-a095d}
  labels: {app: web, batch.kubernetes.io/controller-uid: d52c7a8e-f855-4d4b-a792-21c8f3d82721, batch.kubernetes.io/job-name: earlier2,
    controller-uid: d52c7a8e-f855-4d4b-a792-21c8f3d82721, job-name: earlier2, kueue.x-k8s.io/cluster-queue-name: queue0,
    kueue.x-k8s.io/local-queue-name: queue0, kueue.x-k8s.io/podset: main}
  name: earlier2-vhsp4
  namespace: ml
  ownerReferences:
  - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: earlier2, uid: d52c7a8e-f855-4d4b-a792-21c8f3d82721}
spec:
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {cpu: '1', nvidia.com/gpu: '2'}
      requests: {cpu: '1', nvidia.com/gpu: '2'}
  nodeName: b1
  nodeSelector: {kubernetes.io/hostname: b1, pool: b}
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Never
  tolerations:
  - {key: dedicated, operator: Exists}
---
apiVersion: v1
kind: Pod
metadata:
  annotations: {kueue.x-k8s.io/podset-unconstrained-topology: 'true', kueue.x-k8s.io/workload: job-earlier2-a095d}
  labels: {app: web, batch.kubernetes.io/controller-uid: d52c7a8e-f855-4d4b-a792-21c8f3d82721, batch.kubernetes.io/job-name: earlier2,
    controller-uid: d52c7a8e-f855-4d4b-a792-21c8f3d82721, job-name: earlier2, kueue.x-k8s.io/cluster-queue-name: queue0,
    kueue.x-k8s.io/local-queue-name: queue0, kueue.x-k8s.io/podset: main}
  name: earlier2-46zlr
  namespace: ml
  ownerReferences:
  - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: earlier2, uid: d52c7a8e-f855-4d4b-a792-21c8f3d82721}
spec:
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {cpu: '1', nvidia.com/gpu: '2'}
      requests: {cpu: '1', nvidia.com/gpu: '2'}
  nodeName: b1
  nodeSelector: {kubernetes.io/hostname: b1, pool: b}
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Never
  tolerations:
  - {key: dedicated, operator: Exists}
---
apiVersion: v1
kind: Pod
metadata:
  annotations: {kueue.x-k8s.io/podset-unconstrained-topology: 'true', kueue.x-k8s.io/workload: job-earlier0-4bb99}
  labels: {app: web, batch.kubernetes.io/controller-uid: 88c3fd82-3494-4de7-9b58-6419bfa3d832, batch.kubernetes.io/job-name: earlier0,
    controller-uid: 88c3fd82-3494-4de7-9b58-6419bfa3d832, job-name: earlier0, kueue.x-k8s.io/cluster-queue-name: queue0,
    kueue.x-k8s.io/local-queue-name: queue0, kueue.x-k8s.io/podset: main}
  name: earlier0-hflnv
  namespace: ml
  ownerReferences:
  - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: earlier0, uid: 88c3fd82-3494-4de7-9b58-6419bfa3d832}
spec:
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {cpu: '2', nvidia.com/gpu: '2'}
      requests: {cpu: '2', nvidia.com/gpu: '2'}
  nodeName: a0
  nodeSelector: {kubernetes.io/hostname: a0, pool: a}
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Never
  tolerations:
  - {key: dedicated, operator: Exists}
---
apiVersion: v1
kind: Pod
metadata:
  annotations: {kueue.x-k8s.io/podset-unconstrained-topology: 'true', kueue.x-k8s.io/workload: job-earlier1-77f40}
  labels: {app: web, batch.kubernetes.io/controller-uid: 1b85ffd9-bdfc-41aa-8dd2-958bcd79abb7, batch.kubernetes.io/job-name: earlier1,
    controller-uid: 1b85ffd9-bdfc-41aa-8dd2-958bcd79abb7, job-name: earlier1, kueue.x-k8s.io/cluster-queue-name: queue0,
    kueue.x-k8s.io/local-queue-name: queue0, kueue.x-k8s.io/podset: main, topology.kubernetes.io/zone: east}
  name: earlier1-cqqlx
  namespace: ml
  ownerReferences:
  - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: earlier1, uid: 1b85ffd9-bdfc-41aa-8dd2-958bcd79abb7}
spec:
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {cpu: '2', nvidia.com/gpu: '2'}
      requests: {cpu: '2', nvidia.com/gpu: '2'}
  nodeName: a1
  nodeSelector: {kubernetes.io/hostname: a1, pool: a}
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Never
  tolerations:
  - {key: dedicated, operator: Exists}
---
apiVersion: v1
kind: Pod
metadata:
  annotations: {kueue.x-k8s.io/podset-unconstrained-topology: 'true', kueue.x-k8s.io/workload: job-earlier1-77f40}
  labels: {app: web, batch.kubernetes.io/controller-uid: 1b85ffd9-bdfc-41aa-8dd2-958bcd79abb7, batch.kubernetes.io/job-name: earlier1,
    controller-uid: 1b85ffd9-bdfc-41aa-8dd2-958bcd79abb7, job-name: earlier1, kueue.x-k8s.io/cluster-queue-name: queue0,
    kueue.x-k8s.io/local-queue-name: queue0, kueue.x-k8s.io/podset: main, topology.kubernetes.io/zone: east}
  name: earlier1-5h9z4
  namespace: ml
  ownerReferences:
  - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: earlier1, uid: 1b85ffd9-bdfc-41aa-8dd2-958bcd79abb7}
spec:
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {cpu: '2', nvidia.com/gpu: '2'}
      requests: {cpu: '2', nvidia.com/gpu: '2'}
  nodeName: a1
  nodeSelector: {kubernetes.io/hostname: a1, pool: a}
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Never
  tolerations:
  - {key: dedicated, operator: Exists}
