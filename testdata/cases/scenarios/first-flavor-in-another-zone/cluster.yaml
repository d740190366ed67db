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
  labels: {scenario: s89}
  name: s89
spec: {}
---
apiVersion: v1
kind: Node
metadata:
  labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: s89-a0, kubernetes.io/os: linux, pool: a, scenario: s89, topology.kubernetes.io/zone: west}
  name: s89-a0
spec:
  taints:
  - {effect: NoSchedule, key: dedicated, value: a}
status:
  allocatable: {cpu: '16', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '2', pods: '110'}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: b2, kubernetes.io/arch: amd64, kubernetes.io/hostname: s89-b0, kubernetes.io/os: linux, pool: b, scenario: s89, topology.kubernetes.io/zone: east}
  name: s89-b0
spec: {}
status:
  allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '4', pods: '110'}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: b1, kubernetes.io/arch: amd64, kubernetes.io/hostname: s89-b1, kubernetes.io/os: linux, pool: b, scenario: s89, topology.kubernetes.io/zone: west}
  name: s89-b1
spec: {}
status:
  allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '4', pods: '110'}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  labels: {scenario: s89}
  name: s89-a
spec:
  nodeLabels: {pool: a, scenario: s89}
  nodeTaints:
  - {effect: NoSchedule, key: dedicated, value: a}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  labels: {scenario: s89}
  name: s89-b
spec:
  nodeLabels: {pool: b, scenario: s89}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata:
  labels: {scenario: s89}
  name: s89-left
spec:
  parentName: s89-root
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - name: s89-a
      resources:
      - {lendingLimit: '2', name: nvidia.com/gpu, nominalQuota: '4'}
    - name: s89-b
      resources:
      - {name: nvidia.com/gpu, nominalQuota: '6'}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata:
  labels: {scenario: s89}
  name: s89-right
spec:
  parentName: s89-root
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - name: s89-a
      resources:
      - {lendingLimit: '1', name: nvidia.com/gpu, nominalQuota: '4'}
    - name: s89-b
      resources:
      - {name: nvidia.com/gpu, nominalQuota: '8'}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  labels: {scenario: s89}
  name: s89-queue0
spec:
  cohortName: s89-root
  flavorFungibility: {whenCanBorrow: TryNextFlavor, whenCanPreempt: TryNextFlavor}
  namespaceSelector:
    matchLabels: {scenario: s89}
  preemption:
    borrowWithinCohort: {policy: Never}
    reclaimWithinCohort: Never
    withinClusterQueue: Never
  queueingStrategy: StrictFIFO
  resourceGroups:
  - coveredResources: [cpu, memory, nvidia.com/gpu]
    flavors:
    - name: s89-a
      resources:
      - {name: cpu, nominalQuota: '8'}
      - {name: memory, nominalQuota: 256Gi}
      - {name: nvidia.com/gpu, nominalQuota: '4'}
    - name: s89-b
      resources:
      - {name: cpu, nominalQuota: '8'}
      - {name: memory, nominalQuota: 256Gi}
      - {borrowingLimit: '2', name: nvidia.com/gpu, nominalQuota: '2'}
  stopPolicy: None
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  labels: {scenario: s89}
  name: s89-queue0
  namespace: s89
spec: {clusterQueue: s89-queue0, stopPolicy: None}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  labels: {scenario: s89}
  name: s89-queue1
spec:
  cohortName: s89-left
  flavorFungibility: {whenCanBorrow: TryNextFlavor, whenCanPreempt: TryNextFlavor}
  namespaceSelector:
    matchLabels: {scenario: s89}
  preemption:
    borrowWithinCohort: {policy: Never}
    reclaimWithinCohort: Never
    withinClusterQueue: Never
  queueingStrategy: BestEffortFIFO
  resourceGroups:
  - coveredResources: [cpu, memory, nvidia.com/gpu]
    flavors:
    - name: s89-a
      resources:
      - {name: cpu, nominalQuota: '64'}
      - {name: memory, nominalQuota: 32Gi}
      - {lendingLimit: '4', name: nvidia.com/gpu, nominalQuota: '4'}
    - name: s89-b
      resources:
      - {name: cpu, nominalQuota: '8'}
      - {name: memory, nominalQuota: 32Gi}
      - {borrowingLimit: '4', lendingLimit: '0', name: nvidia.com/gpu, nominalQuota: '8'}
  stopPolicy: None
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  labels: {scenario: s89}
  name: s89-queue1
  namespace: s89
spec: {clusterQueue: s89-queue1, stopPolicy: None}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  labels: {scenario: s89}
  name: s89-queue2
spec:
  cohortName: s89-root
  flavorFungibility: {whenCanBorrow: MayStopSearch, whenCanPreempt: TryNextFlavor}
  namespaceSelector:
    matchLabels: {scenario: s89}
  preemption:
    borrowWithinCohort: {policy: Never}
    reclaimWithinCohort: LowerPriority
    withinClusterQueue: LowerOrNewerEqualPriority
  queueingStrategy: BestEffortFIFO
  resourceGroups:
  - coveredResources: [cpu, memory, nvidia.com/gpu]
    flavors:
    - name: s89-a
      resources:
      - {name: cpu, nominalQuota: '16'}
      - {name: memory, nominalQuota: 256Gi}
      - {name: nvidia.com/gpu, nominalQuota: '8'}
    - name: s89-b
      resources:
      - {name: cpu, nominalQuota: '16'}
      - {name: memory, nominalQuota: 32Gi}
      - {borrowingLimit: '4', lendingLimit: '5', name: nvidia.com/gpu, nominalQuota: '6'}
  stopPolicy: None
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  labels: {scenario: s89}
  name: s89-queue2
  namespace: s89
spec: {clusterQueue: s89-queue2, stopPolicy: None}
