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
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: patient}
preemptionPolicy: Never
value: 500
---
apiVersion: node.k8s.io/v1
handler: sandbox
kind: RuntimeClass
metadata: {name: sandbox}
overhead:
  podFixed: {cpu: '1'}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata: {name: high}
value: 1000
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata: {name: low}
value: 10
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata: {name: normal}
value: 100
---
apiVersion: v1
kind: Namespace
metadata:
  labels: {scenario: s498}
  name: s498
spec: {}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: a1, kubernetes.io/arch: amd64, kubernetes.io/hostname: s498-a0, kubernetes.io/os: linux, pool: a, scenario: s498,
    topology.kubernetes.io/zone: west}
  name: s498-a0
spec:
  taints:
  - {effect: NoExecute, key: dedicated, value: a}
status:
  allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '8', pods: '110'}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: a1, kubernetes.io/arch: amd64, kubernetes.io/hostname: s498-a1, kubernetes.io/os: linux, pool: a, scenario: s498}
  name: s498-a1
spec:
  taints:
  - {effect: NoExecute, key: dedicated, value: a}
status:
  allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '8', pods: '110'}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  labels: {scenario: s498}
  name: s498-a
spec:
  nodeLabels: {pool: a, scenario: s498}
  tolerations:
  - {key: dedicated, operator: Exists}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  labels: {scenario: s498}
  name: s498-queue0
spec:
  cohortName: s498-root
  flavorFungibility: {whenCanBorrow: MayStopSearch, whenCanPreempt: TryNextFlavor}
  namespaceSelector:
    matchLabels: {scenario: s498}
  preemption:
    borrowWithinCohort: {policy: Never}
    reclaimWithinCohort: LowerPriority
    withinClusterQueue: LowerPriority
  queueingStrategy: BestEffortFIFO
  resourceGroups:
  - coveredResources: [cpu, memory, nvidia.com/gpu]
    flavors:
    - name: s498-a
      resources:
      - {name: cpu, nominalQuota: '16'}
      - {name: memory, nominalQuota: 256Gi}
      - {lendingLimit: '3', name: nvidia.com/gpu, nominalQuota: '4'}
  stopPolicy: None
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  labels: {scenario: s498}
  name: s498-queue0
  namespace: s498
spec: {clusterQueue: s498-queue0, stopPolicy: None}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  labels: {scenario: s498}
  name: s498-queue1
spec:
  cohortName: s498-root
  flavorFungibility: {whenCanBorrow: MayStopSearch, whenCanPreempt: TryNextFlavor}
  namespaceSelector:
    matchLabels: {scenario: s498}
  preemption:
    borrowWithinCohort: {policy: Never}
    reclaimWithinCohort: Never
    withinClusterQueue: Never
  queueingStrategy: BestEffortFIFO
  resourceGroups:
  - coveredResources: [cpu, memory, nvidia.com/gpu]
    flavors:
    - name: s498-a
      resources:
      - {name: cpu, nominalQuota: '8'}
      - {name: memory, nominalQuota: 256Gi}
      - {borrowingLimit: '2', name: nvidia.com/gpu, nominalQuota: '2'}
  stopPolicy: None
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  labels: {scenario: s498}
  name: s498-queue1
  namespace: s498
spec: {clusterQueue: s498-queue1, stopPolicy: None}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  labels: {scenario: s498}
  name: s498-queue2
spec:
  cohortName: s498-root
  flavorFungibility: {whenCanBorrow: MayStopSearch, whenCanPreempt: TryNextFlavor}
  namespaceSelector:
    matchLabels: {scenario: s498}
  preemption:
    borrowWithinCohort: {policy: Never}
    reclaimWithinCohort: Never
    withinClusterQueue: LowerPriority
  queueingStrategy: BestEffortFIFO
  resourceGroups:
  - coveredResources: [cpu, memory, nvidia.com/gpu]
    flavors:
    - name: s498-a
      resources:
      - {name: cpu, nominalQuota: '16'}
      - {name: memory, nominalQuota: 32Gi}
      - {lendingLimit: '8', name: nvidia.com/gpu, nominalQuota: '8'}
  stopPolicy: None
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  labels: {scenario: s498}
  name: s498-queue2
  namespace: s498
spec: {clusterQueue: s498-queue2, stopPolicy: None}
---
apiVersion: v1
kind: LimitRange
metadata:
  labels: {scenario: s498}
  name: s498-limits
  namespace: s498
spec:
  limits:
  - defaultRequest: {cpu: '4'}
    type: Container
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  labels: {kueue.x-k8s.io/job-uid: 46631c28-a24d-469d-9d11-30a47cd68d45}
  name: job-s498-earlier0-9e159
  namespace: s498
  ownerReferences:
  - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: s498-earlier0, uid: 46631c28-a24d-469d-9d11-30a47cd68d45}
spec:
  active: true
  podSets:
  - count: 1
    name: main
    template:
      metadata:
        labels: {app: web, batch.kubernetes.io/job-name: s498-earlier0, scenario: s498, submission: s498-earlier0}
      spec:
        automountServiceAccountToken: false
        containers:
        - image: trainer:1
          imagePullPolicy: IfNotPresent
          name: main
          resources:
            limits: {cpu: '2', nvidia.com/gpu: '1'}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        nodeSelector: {scenario: s498}
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 0
        tolerations:
        - {key: dedicated, operator: Exists}
    topologyRequest: {podIndexLabel: batch.kubernetes.io/job-completion-index}
  priority: 10
  priorityClassRef: {group: kueue.x-k8s.io, kind: WorkloadPriorityClass, name: low}
  queueName: s498-queue2
status:
  admission:
    clusterQueue: s498-queue2
    podSetAssignments:
    - count: 1
      flavors: {cpu: s498-a, nvidia.com/gpu: s498-a}
      name: main
      resourceUsage: {cpu: '2', nvidia.com/gpu: '1'}
  conditions:
  - {lastTransitionTime: '2027-01-02T13:50:33Z', message: Quota reserved in ClusterQueue s498-queue2, observedGeneration: 1, reason: QuotaReserved,
    status: 'True', type: QuotaReserved}
  - {lastTransitionTime: '2027-01-02T13:50:33Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted, status: 'True', type: Admitted}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  labels: {kueue.x-k8s.io/job-uid: 681476a8-a183-46b6-b2ec-233a474b5137}
  name: job-s498-earlier1-011ff
  namespace: s498
  ownerReferences:
  - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: s498-earlier1, uid: 681476a8-a183-46b6-b2ec-233a474b5137}
spec:
  active: true
  podSets:
  - count: 1
    name: main
    template:
      metadata:
        labels: {app: web, batch.kubernetes.io/job-name: s498-earlier1, scenario: s498, submission: s498-earlier1}
      spec:
        automountServiceAccountToken: false
        containers:
        - image: trainer:1
          imagePullPolicy: IfNotPresent
          name: main
          resources:
            limits: {cpu: '1', nvidia.com/gpu: '2'}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        nodeSelector: {scenario: s498}
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 0
        tolerations:
        - {key: dedicated, operator: Exists}
    topologyRequest: {podIndexLabel: batch.kubernetes.io/job-completion-index}
  priority: 10
  priorityClassRef: {group: kueue.x-k8s.io, kind: WorkloadPriorityClass, name: low}
  queueName: s498-queue1
status:
  admission:
    clusterQueue: s498-queue1
    podSetAssignments:
    - count: 1
      flavors: {cpu: s498-a, nvidia.com/gpu: s498-a}
      name: main
      resourceUsage: {cpu: '1', nvidia.com/gpu: '2'}
  conditions:
  - {lastTransitionTime: '2027-01-02T13:50:46Z', message: Quota reserved in ClusterQueue s498-queue1, observedGeneration: 1, reason: QuotaReserved,
    status: 'True', type: QuotaReserved}
  - {lastTransitionTime: '2027-01-02T13:50:46Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted, status: 'True', type: Admitted}
---
apiVersion: v1
kind: Pod
metadata:
  annotations: {kueue.x-k8s.io/workload: job-s498-earlier0-9e159}
  generateName: s498-earlier0-
  labels: {app: web, batch.kubernetes.io/controller-uid: 46631c28-a24d-469d-9d11-30a47cd68d45, batch.kubernetes.io/job-name: s498-earlier0, controller-uid: 46631c28-a24d-469d-9d11-30a47cd68d45,
    job-name: s498-earlier0, kueue.x-k8s.io/cluster-queue-name: s498-queue2, kueue.x-k8s.io/local-queue-name: s498-queue2, kueue.x-k8s.io/podset: main,
    scenario: s498, submission: s498-earlier0}
  name: s498-earlier0-4c2r4
  namespace: s498
  ownerReferences:
  - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: s498-earlier0, uid: 46631c28-a24d-469d-9d11-30a47cd68d45}
spec:
  automountServiceAccountToken: false
  containers:
  - image: trainer:1
    imagePullPolicy: IfNotPresent
    name: main
    resources:
      limits: {cpu: '2', nvidia.com/gpu: '1'}
      requests: {cpu: '2', nvidia.com/gpu: '1'}
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: s498-a1
  nodeSelector: {pool: a, scenario: s498}
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Never
  schedulerName: default-scheduler
  securityContext: {}
  serviceAccount: default
  serviceAccountName: default
  terminationGracePeriodSeconds: 0
  tolerations:
  - {key: dedicated, operator: Exists}
  - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
  - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
---
apiVersion: v1
kind: Pod
metadata:
  annotations: {kueue.x-k8s.io/workload: job-s498-earlier1-011ff}
  generateName: s498-earlier1-
  labels: {app: web, batch.kubernetes.io/controller-uid: 681476a8-a183-46b6-b2ec-233a474b5137, batch.kubernetes.io/job-name: s498-earlier1, controller-uid: 681476a8-a183-46b6-b2ec-233a474b5137,
    job-name: s498-earlier1, kueue.x-k8s.io/cluster-queue-name: s498-queue1, kueue.x-k8s.io/local-queue-name: s498-queue1, kueue.x-k8s.io/podset: main,
    scenario: s498, submission: s498-earlier1, topology.kubernetes.io/zone: west}
  name: s498-earlier1-t9k8k
  namespace: s498
  ownerReferences:
  - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: s498-earlier1, uid: 681476a8-a183-46b6-b2ec-233a474b5137}
spec:
  automountServiceAccountToken: false
  containers:
  - image: trainer:1
    imagePullPolicy: IfNotPresent
    name: main
    resources:
      limits: {cpu: '1', nvidia.com/gpu: '2'}
      requests: {cpu: '1', nvidia.com/gpu: '2'}
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: s498-a0
  nodeSelector: {pool: a, scenario: s498}
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Never
  schedulerName: default-scheduler
  securityContext: {}
  serviceAccount: default
  serviceAccountName: default
  terminationGracePeriodSeconds: 0
  tolerations:
  - {key: dedicated, operator: Exists}
  - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
  - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
