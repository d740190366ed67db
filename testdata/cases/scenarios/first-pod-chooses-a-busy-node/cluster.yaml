apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: patient}
preemptionPolicy: Never
value: 500
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata: {name: normal}
value: 100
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
status:
  allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '4', pods: '110'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: a1, kubernetes.io/arch: amd64, kubernetes.io/hostname: a1, kubernetes.io/os: linux, pool: a,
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
  labels: {example.com/rack: a1, kubernetes.io/arch: amd64, kubernetes.io/hostname: a2, kubernetes.io/os: linux, pool: a,
    topology.kubernetes.io/zone: west}
  name: a2
status:
  allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '4', pods: '110'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: any}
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
    withinClusterQueue: Never
  queueingStrategy: BestEffortFIFO
  resourceGroups:
  - coveredResources: [cpu, memory, nvidia.com/gpu]
    flavors:
    - name: any
      resources:
      - {name: cpu, nominalQuota: '64'}
      - {name: memory, nominalQuota: 32Gi}
      - {name: nvidia.com/gpu, nominalQuota: '12'}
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
  creationTimestamp: '2027-01-04T22:13:46Z'
  labels: {kueue.x-k8s.io/job-uid: ea222d40-a607-4206-92cd-e4f643d7ca68}
  name: job-earlier1-0c46c
  namespace: ml
  ownerReferences:
  - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: earlier1, uid: ea222d40-a607-4206-92cd-e4f643d7ca68}
  uid: be4a78f7-7932-4e02-a0d3-6b2dac45c414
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
    - count: 1
      flavors: {cpu: any, nvidia.com/gpu: any}
      name: main
      resourceUsage: {cpu: '1', nvidia.com/gpu: '2'}
  conditions:
  - {lastTransitionTime: '2027-01-04T22:13:46Z', reason: QuotaReserved, status: 'True', type: QuotaReserved}
  - {lastTransitionTime: '2027-01-04T22:13:46Z', reason: Admitted, status: 'True', type: Admitted}
---
apiVersion: v1
kind: Pod
metadata:
  annotations: {kueue.x-k8s.io/workload: job-earlier1-0c46c}
  labels: {app: web, batch.kubernetes.io/controller-uid: ea222d40-a607-4206-92cd-e4f643d7ca68, batch.kubernetes.io/job-name: earlier1,
    controller-uid: ea222d40-a607-4206-92cd-e4f643d7ca68, job-name: earlier1, kueue.x-k8s.io/cluster-queue-name: queue0,
    kueue.x-k8s.io/local-queue-name: queue0, kueue.x-k8s.io/podset: main, topology.kubernetes.io/zone: east}
  name: earlier1-6vjj5
  namespace: ml
  ownerReferences:
  - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: earlier1, uid: ea222d40-a607-4206-92cd-e4f643d7ca68}
spec:
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {cpu: '1', nvidia.com/gpu: '2'}
      requests: {cpu: '1', nvidia.com/gpu: '2'}
  nodeName: a0
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Never
  tolerations:
  - {key: dedicated, operator: Exists}
