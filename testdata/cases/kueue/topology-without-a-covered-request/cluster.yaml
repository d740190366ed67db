apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  creationTimestamp: "2027-01-02T18:28:41Z"
  generation: 1
  name: high
  uid: 4e5b5c20-a73d-4181-ad61-1771781b8183
preemptionPolicy: PreemptLowerPriority
value: 500
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  creationTimestamp: "2027-01-02T18:28:41Z"
  generation: 1
  name: low
  uid: 7c443686-43f6-4b29-bd0d-6ec28245e2e0
preemptionPolicy: PreemptLowerPriority
value: -10
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  creationTimestamp: "2027-01-02T18:28:41Z"
  generation: 1
  name: patient
  uid: 5f6a0348-e48f-450b-ab65-4f8d166f24a3
preemptionPolicy: Never
value: 500
---
apiVersion: node.k8s.io/v1
handler: sandbox
kind: RuntimeClass
metadata:
  creationTimestamp: "2027-01-02T18:28:41Z"
  name: sandbox
  uid: f2c91738-f0ca-4d28-aadd-bcd073b2b949
overhead:
  podFixed:
    cpu: "1"
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata:
  creationTimestamp: "2027-01-02T18:28:41Z"
  generation: 1
  name: high
  uid: 326b4e7c-ee2e-4878-a20d-37c49ea61c81
value: 1000
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata:
  creationTimestamp: "2027-01-02T18:28:41Z"
  generation: 1
  name: low
  uid: 60de44a2-9271-4b27-a512-e4996a8f0bd8
value: 10
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata:
  creationTimestamp: "2027-01-02T18:28:41Z"
  generation: 1
  name: normal
  uid: 0d9f05f0-82be-4fe7-b77e-d022cc0caea7
value: 100
---
apiVersion: v1
kind: Namespace
metadata:
  labels:
    scenario: s9
  name: s9
spec: {}
status: {}
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2027-01-02T18:29:13Z"
  labels:
    example.com/rack: a2
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: s9-a0
    kubernetes.io/os: linux
    pool: a
    scenario: s9
    topology.kubernetes.io/zone: west
  name: s9-a0
  uid: a42c08bd-6b62-4d54-b756-41cad732f8f3
spec: {}
status:
  allocatable:
    cpu: "16"
    ephemeral-storage: 100Gi
    memory: 32Gi
    nvidia.com/gpu: "4"
    pods: "110"
  capacity:
    cpu: "64"
    ephemeral-storage: 100Gi
    memory: 512Gi
    nvidia.com/gpu: "4"
    pods: "110"
  conditions:
  - lastHeartbeatTime: null
    lastTransitionTime: null
    status: "True"
    type: Ready
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: ""
    bootID: ""
    containerRuntimeVersion: ""
    kernelVersion: ""
    kubeProxyVersion: ""
    kubeletVersion: ""
    machineID: ""
    operatingSystem: ""
    osImage: ""
    systemUUID: ""
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2027-01-02T18:29:13Z"
  labels:
    example.com/rack: a1
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: s9-a1
    kubernetes.io/os: linux
    pool: a
    scenario: s9
    topology.kubernetes.io/zone: west
  name: s9-a1
  uid: 3c931fc8-74f0-455c-8be1-b4f984438af9
spec: {}
status:
  allocatable:
    cpu: "16"
    ephemeral-storage: 100Gi
    memory: 32Gi
    nvidia.com/gpu: "4"
    pods: "110"
  capacity:
    cpu: "64"
    ephemeral-storage: 100Gi
    memory: 512Gi
    nvidia.com/gpu: "4"
    pods: "110"
  conditions:
  - lastHeartbeatTime: null
    lastTransitionTime: null
    status: "True"
    type: Ready
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: ""
    bootID: ""
    containerRuntimeVersion: ""
    kernelVersion: ""
    kubeProxyVersion: ""
    kubeletVersion: ""
    machineID: ""
    operatingSystem: ""
    osImage: ""
    systemUUID: ""
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2027-01-02T18:29:13Z"
  labels:
    example.com/rack: b1
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: s9-b0
    kubernetes.io/os: linux
    pool: b
    scenario: s9
    topology.kubernetes.io/zone: east
  name: s9-b0
  uid: 0b5c9f5b-f2ee-4378-927e-70d7619e9c53
spec:
  taints:
  - effect: NoSchedule
    key: dedicated
    value: b
status:
  allocatable:
    cpu: "12"
    ephemeral-storage: 100Gi
    memory: 32Gi
    nvidia.com/gpu: "4"
    pods: "110"
  capacity:
    cpu: "64"
    ephemeral-storage: 100Gi
    memory: 512Gi
    nvidia.com/gpu: "4"
    pods: "110"
  conditions:
  - lastHeartbeatTime: null
    lastTransitionTime: null
    status: "True"
    type: Ready
  daemonEndpoints:
    kubeletEndpoint:
      Port: 0
  nodeInfo:
    architecture: ""
    bootID: ""
    containerRuntimeVersion: ""
    kernelVersion: ""
    kubeProxyVersion: ""
    kubeletVersion: ""
    machineID: ""
    operatingSystem: ""
    osImage: ""
    systemUUID: ""
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata:
  creationTimestamp: "2027-01-02T18:29:13Z"
  finalizers:
  - kueue.x-k8s.io/resource-in-use
  generation: 1
  labels:
    scenario: s9
  name: s9-racks
  uid: fdc51e9e-a20f-4a04-9e40-f21316ff15a0
spec:
  levels:
  - nodeLabel: example.com/rack
  - nodeLabel: kubernetes.io/hostname
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  creationTimestamp: "2027-01-02T18:29:13Z"
  finalizers:
  - kueue.x-k8s.io/resource-in-use
  generation: 1
  labels:
    scenario: s9
  name: s9-any
  uid: e769c01c-7bee-417a-952e-0e0c0b057e16
spec:
  nodeLabels:
    scenario: s9
  topologyName: s9-racks
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  creationTimestamp: "2027-01-02T18:29:13Z"
  finalizers:
  - kueue.x-k8s.io/resource-in-use
  generation: 1
  labels:
    scenario: s9
  name: s9-queue0
  uid: cda3dd9a-cf96-49a3-b215-d9502b744096
spec:
  flavorFungibility:
    whenCanBorrow: MayStopSearch
    whenCanPreempt: TryNextFlavor
  namespaceSelector:
    matchLabels:
      scenario: s9
  preemption:
    borrowWithinCohort:
      policy: Never
    reclaimWithinCohort: Never
    withinClusterQueue: Never
  queueingStrategy: BestEffortFIFO
  resourceGroups:
  - coveredResources:
    - cpu
    - memory
    - nvidia.com/gpu
    flavors:
    - name: s9-any
      resources:
      - name: cpu
        nominalQuota: "8"
      - name: memory
        nominalQuota: 256Gi
      - name: nvidia.com/gpu
        nominalQuota: "8"
  stopPolicy: None
status:
  admittedWorkloads: 0
  conditions:
  - lastTransitionTime: "2027-01-02T18:29:13Z"
    message: Can admit new workloads
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Active
  flavorsReservation:
  - name: s9-any
    resources:
    - borrowed: "0"
      name: cpu
      total: "0"
    - borrowed: "0"
      name: memory
      total: "0"
    - borrowed: "0"
      name: nvidia.com/gpu
      total: "0"
  flavorsUsage:
  - name: s9-any
    resources:
    - borrowed: "0"
      name: cpu
      total: "0"
    - borrowed: "0"
      name: memory
      total: "0"
    - borrowed: "0"
      name: nvidia.com/gpu
      total: "0"
  pendingWorkloads: 0
  reservingWorkloads: 0
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  creationTimestamp: "2027-01-02T18:29:13Z"
  generation: 1
  labels:
    scenario: s9
  name: s9-queue0
  namespace: s9
  uid: 3a3481f0-ac33-4f3a-8202-af40fb687ec4
spec:
  clusterQueue: s9-queue0
  stopPolicy: None
status:
  admittedWorkloads: 0
  conditions:
  - lastTransitionTime: "2027-01-02T18:29:13Z"
    message: Can submit new workloads to localQueue
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Active
  flavorsReservation:
  - name: s9-any
    resources:
    - name: cpu
      total: "0"
    - name: memory
      total: "0"
    - name: nvidia.com/gpu
      total: "0"
  flavorsUsage:
  - name: s9-any
    resources:
    - name: cpu
      total: "0"
    - name: memory
      total: "0"
    - name: nvidia.com/gpu
      total: "0"
  pendingWorkloads: 0
  reservingWorkloads: 0
