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
  labels: {example.com/rack: a1, kubernetes.io/arch: amd64, kubernetes.io/hostname: a0, kubernetes.io/os: linux, pool: a,
    topology.kubernetes.io/zone: east}
  name: a0
spec:
  taints:
  - {effect: NoSchedule, key: dedicated, value: a}
status:
  allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '8', pods: '110'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: a1, kubernetes.io/arch: amd64, kubernetes.io/hostname: a1, kubernetes.io/os: linux, pool: a}
  name: a1
spec:
  taints:
  - {effect: NoSchedule, key: dedicated, value: a}
status:
  allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '8', pods: '110'}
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
kind: ClusterQueue
metadata: {name: queue0}
spec:
  flavorFungibility: {whenCanBorrow: MayStopSearch, whenCanPreempt: TryNextFlavor}
  namespaceSelector: {}
  preemption:
    borrowWithinCohort: {policy: Never}
    reclaimWithinCohort: Never
    withinClusterQueue: LowerOrNewerEqualPriority
  queueingStrategy: BestEffortFIFO
  resourceGroups:
  - coveredResources: [cpu, memory, pods, nvidia.com/gpu]
    flavors:
    - name: a
      resources:
      - {name: cpu, nominalQuota: '64'}
      - {name: memory, nominalQuota: 32Gi}
      - {name: pods, nominalQuota: '3'}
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
  creationTimestamp: '2027-01-04T21:48:45Z'
  labels: {kueue.x-k8s.io/job-uid: 44f10650-8a5d-45b4-bfbc-63fc01d1d76b}
  name: job-earlier0-aeb76
  namespace: ml
  ownerReferences:
  - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: earlier0, uid: 44f10650-8a5d-45b4-bfbc-63fc01d1d76b}
  uid: 8f8e1d14-a8c6-442a-a407-02da1965b935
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
  priority: 100
  priorityClassRef: {group: kueue.x-k8s.io, kind: WorkloadPriorityClass, name: normal}
  queueName: queue0
status:
  admission:
    clusterQueue: queue0
    podSetAssignments:
    - count: 1
      flavors: {cpu: a, nvidia.com/gpu: a, pods: a}
      name: main
      resourceUsage: {cpu: '2', nvidia.com/gpu: '2', pods: '1'}
      topologyAssignment:
        levels: [kubernetes.io/hostname]
        slices:
        - domainCount: 1
          podCounts: {universal: 1}
          valuesPerLevel:
          - {universal: a0}
  conditions:
  - {lastTransitionTime: '2027-01-04T21:48:45Z', reason: QuotaReserved, status: 'True', type: QuotaReserved}
  - {lastTransitionTime: '2027-01-04T21:48:45Z', reason: Admitted, status: 'True', type: Admitted}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  creationTimestamp: '2027-01-04T21:48:46Z'
  labels: {kueue.x-k8s.io/job-uid: 88a829f1-3ca3-4680-84d2-3aed51d2b295}
  name: job-earlier1-c205f
  namespace: ml
  ownerReferences:
  - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: earlier1, uid: 88a829f1-3ca3-4680-84d2-3aed51d2b295}
  uid: ce754dc9-8208-418f-ac7a-c5a01c8257d7
spec:
  active: true
  podSets:
  - count: 1
    name: main
    template:
      metadata:
        labels: {app: web, batch.kubernetes.io/job-name: earlier1}
      spec:
        containers:
        - image: trainer:1
          name: main
          resources:
            limits: {cpu: '1', nvidia.com/gpu: '1'}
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
      flavors: {cpu: a, nvidia.com/gpu: a, pods: a}
      name: main
      resourceUsage: {cpu: '1', nvidia.com/gpu: '1', pods: '1'}
      topologyAssignment:
        levels: [kubernetes.io/hostname]
        slices:
        - domainCount: 1
          podCounts: {universal: 1}
          valuesPerLevel:
          - {universal: a0}
  conditions:
  - {lastTransitionTime: '2027-01-04T21:48:46Z', reason: QuotaReserved, status: 'True', type: QuotaReserved}
  - {lastTransitionTime: '2027-01-04T21:48:46Z', reason: Admitted, status: 'True', type: Admitted}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  creationTimestamp: '2027-01-04T21:48:47Z'
  labels: {kueue.x-k8s.io/job-uid: 7d13aee8-fff9-48a1-be8f-603257947e05}
  name: job-earlier2-507f7
  namespace: ml
  ownerReferences:
  - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: earlier2, uid: 7d13aee8-fff9-48a1-be8f-603257947e05}
  uid: 789d6b17-e060-47b9-b433-63c52475efeb
spec:
  active: true
  podSets:
  - count: 1
    name: main
    template:
      metadata:
        labels: {app: web, batch.kubernetes.io/job-name: earlier2}
      spec:
        containers:
        - image: trainer:1
          name: main
          resources:
            limits: {cpu: '1', nvidia.com/gpu: '4'}
        restartPolicy: Never
        tolerations:
        - {key: dedicated, operator: Exists}
    topologyRequest: {podIndexLabel: batch.kubernetes.io/job-completion-index}
  priority: 1000
  priorityClassRef: {group: kueue.x-k8s.io, kind: WorkloadPriorityClass, name: high}
  queueName: queue0
status:
  admission:
    clusterQueue: queue0
    podSetAssignments:
    - count: 1
      flavors: {cpu: a, nvidia.com/gpu: a, pods: a}
      name: main
      resourceUsage: {cpu: '1', nvidia.com/gpu: '4', pods: '1'}
      topologyAssignment:
        levels: [kubernetes.io/hostname]
        slices:
        - domainCount: 1
          podCounts: {universal: 1}
          valuesPerLevel:
          - {universal: a0}
  conditions:
  - {lastTransitionTime: '2027-01-04T21:48:47Z', reason: QuotaReserved, status: 'True', type: QuotaReserved}
  - {lastTransitionTime: '2027-01-04T21:48:47Z', reason: Admitted, status: 'True', type: Admitted}
---
apiVersion: v1
kind: Pod
metadata:
  annotations: {kueue.x-k8s.io/podset-unconstrained-topology: 'true', kueue.x-k8s.io/workload: job-earlier0-aeb76}
  labels: {app: web, batch.kubernetes.io/controller-uid: 44f10650-8a5d-45b4-bfbc-63fc01d1d76b, batch.kubernetes.io/job-name: earlier0,
    controller-uid: 44f10650-8a5d-45b4-bfbc-63fc01d1d76b, job-name: earlier0, kueue.x-k8s.io/cluster-queue-name: queue0,
    kueue.x-k8s.io/local-queue-name: queue0, kueue.x-k8s.io/podset: main, topology.kubernetes.io/zone: east}
  name: earlier0-z9xx6
  namespace: ml
  ownerReferences:
  - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: earlier0, uid: 44f10650-8a5d-45b4-bfbc-63fc01d1d76b}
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
  annotations: {kueue.x-k8s.io/podset-unconstrained-topology: 'true', kueue.x-k8s.io/workload: job-earlier1-c205f}
  labels: {app: web, batch.kubernetes.io/controller-uid: 88a829f1-3ca3-4680-84d2-3aed51d2b295, batch.kubernetes.io/job-name: earlier1,
    controller-uid: 88a829f1-3ca3-4680-84d2-3aed51d2b295, job-name: earlier1, kueue.x-k8s.io/cluster-queue-name: queue0,
    kueue.x-k8s.io/local-queue-name: queue0, kueue.x-k8s.io/podset: main, topology.kubernetes.io/zone: east}
  name: earlier1-z4t22
  namespace: ml
  ownerReferences:
  - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: earlier1, uid: 88a829f1-3ca3-4680-84d2-3aed51d2b295}
spec:
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {cpu: '1', nvidia.com/gpu: '1'}
      requests: {cpu: '1', nvidia.com/gpu: '1'}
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
  annotations: {kueue.x-k8s.io/podset-unconstrained-topology: 'true', kueue.x-k8s.io/workload: job-earlier2-507f7}
  labels: {app: web, batch.kubernetes.io/controller-uid: 7d13aee8-fff9-48a1-be8f-603257947e05, batch.kubernetes.io/job-name: earlier2,
    controller-uid: 7d13aee8-fff9-48a1-be8f-603257947e05, job-name: earlier2, kueue.x-k8s.io/cluster-queue-name: queue0,
    kueue.x-k8s.io/local-queue-name: queue0, kueue.x-k8s.io/podset: main, topology.kubernetes.io/zone: east}
  name: earlier2-lbtp5
  namespace: ml
  ownerReferences:
  - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: earlier2, uid: 7d13aee8-fff9-48a1-be8f-603257947e05}
spec:
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {cpu: '1', nvidia.com/gpu: '4'}
      requests: {cpu: '1', nvidia.com/gpu: '4'}
  nodeName: a0
  nodeSelector: {kubernetes.io/hostname: a0, pool: a}
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Never
  tolerations:
  - {key: dedicated, operator: Exists}
