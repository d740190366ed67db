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
    scenario: s5
  name: s5
spec: {}
status: {}
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2027-01-02T18:28:44Z"
  labels:
    example.com/rack: a1
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: s5-a0
    kubernetes.io/os: linux
    pool: a
    scenario: s5
    topology.kubernetes.io/zone: west
  name: s5-a0
  uid: c699c518-100d-4a6b-961a-85ce314d553a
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
  creationTimestamp: "2027-01-02T18:28:44Z"
  labels:
    example.com/rack: a1
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: s5-a1
    kubernetes.io/os: linux
    pool: a
    scenario: s5
    topology.kubernetes.io/zone: west
  name: s5-a1
  uid: d6991965-9d14-4b2b-8d3b-5e243b6cbf53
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
  creationTimestamp: "2027-01-02T18:28:44Z"
  labels:
    example.com/rack: b1
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: s5-b0
    kubernetes.io/os: linux
    pool: b
    scenario: s5
    topology.kubernetes.io/zone: east
  name: s5-b0
  uid: f31cede6-f4b9-4ae0-959e-28f569179102
spec: {}
status:
  allocatable:
    cpu: "8"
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
  creationTimestamp: "2027-01-02T18:28:44Z"
  labels:
    example.com/rack: b1
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: s5-b1
    kubernetes.io/os: linux
    pool: b
    scenario: s5
    topology.kubernetes.io/zone: east
  name: s5-b1
  uid: d79a316b-d4a9-4dd0-bfc4-5fa2b19b9b95
spec: {}
status:
  allocatable:
    cpu: "8"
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
  creationTimestamp: "2027-01-02T18:28:44Z"
  labels:
    example.com/rack: c1
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: s5-c0
    kubernetes.io/os: linux
    pool: c
    scenario: s5
    topology.kubernetes.io/zone: west
  name: s5-c0
  uid: 978b9f58-387f-4c11-87d6-f87978ed6906
spec: {}
status:
  allocatable:
    cpu: "8"
    ephemeral-storage: 100Gi
    memory: 32Gi
    nvidia.com/gpu: "2"
    pods: "110"
  capacity:
    cpu: "64"
    ephemeral-storage: 100Gi
    memory: 512Gi
    nvidia.com/gpu: "2"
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
  creationTimestamp: "2027-01-02T18:28:44Z"
  labels:
    example.com/rack: c1
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: s5-c1
    kubernetes.io/os: linux
    pool: c
    scenario: s5
    topology.kubernetes.io/zone: west
  name: s5-c1
  uid: 6a636643-41c1-407a-b9c0-9f7d71adf27d
spec: {}
status:
  allocatable:
    cpu: "8"
    ephemeral-storage: 100Gi
    memory: 32Gi
    nvidia.com/gpu: "2"
    pods: "110"
  capacity:
    cpu: "64"
    ephemeral-storage: 100Gi
    memory: 512Gi
    nvidia.com/gpu: "2"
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
kind: ResourceFlavor
metadata:
  creationTimestamp: "2027-01-02T18:28:44Z"
  finalizers:
  - kueue.x-k8s.io/resource-in-use
  generation: 1
  labels:
    scenario: s5
  name: s5-a
  uid: f8d0309b-5853-4379-b2e3-55f23f346f5d
spec:
  nodeLabels:
    pool: a
    scenario: s5
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  creationTimestamp: "2027-01-02T18:28:44Z"
  finalizers:
  - kueue.x-k8s.io/resource-in-use
  generation: 1
  labels:
    scenario: s5
  name: s5-b
  uid: a1f43965-391d-4900-9e03-cdf9068aa8ad
spec:
  nodeLabels:
    pool: b
    scenario: s5
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  creationTimestamp: "2027-01-02T18:28:44Z"
  finalizers:
  - kueue.x-k8s.io/resource-in-use
  generation: 1
  labels:
    scenario: s5
  name: s5-c
  uid: 80f0ea83-b1d6-4f25-a4ed-2e939749c714
spec:
  nodeLabels:
    pool: c
    scenario: s5
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata:
  creationTimestamp: "2027-01-02T18:28:44Z"
  generation: 1
  labels:
    scenario: s5
  name: s5-root
  uid: 2fe2e15f-d44a-4df2-9ff7-20ab39f410b8
spec:
  resourceGroups:
  - coveredResources:
    - nvidia.com/gpu
    flavors:
    - name: s5-a
      resources:
      - name: nvidia.com/gpu
        nominalQuota: "8"
    - name: s5-b
      resources:
      - name: nvidia.com/gpu
        nominalQuota: "4"
    - name: s5-c
      resources:
      - name: nvidia.com/gpu
        nominalQuota: "8"
status: {}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata:
  creationTimestamp: "2027-01-02T18:28:44Z"
  generation: 1
  labels:
    scenario: s5
  name: s5-left
  uid: b15f9f2f-5a0a-4fc4-bcff-4695e3b6f74f
spec:
  parentName: s5-root
status: {}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata:
  creationTimestamp: "2027-01-02T18:28:44Z"
  generation: 1
  labels:
    scenario: s5
  name: s5-right
  uid: 0e765f0c-985e-467a-800c-e9f5a1f6def9
spec:
  parentName: s5-root
  resourceGroups:
  - coveredResources:
    - nvidia.com/gpu
    flavors:
    - name: s5-a
      resources:
      - name: nvidia.com/gpu
        nominalQuota: "2"
    - name: s5-b
      resources:
      - lendingLimit: "2"
        name: nvidia.com/gpu
        nominalQuota: "2"
    - name: s5-c
      resources:
      - borrowingLimit: "4"
        lendingLimit: "2"
        name: nvidia.com/gpu
        nominalQuota: "4"
status: {}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  creationTimestamp: "2027-01-02T18:28:44Z"
  finalizers:
  - kueue.x-k8s.io/resource-in-use
  generation: 1
  labels:
    scenario: s5
  name: s5-queue0
  uid: c7e6f2dd-3632-450e-893c-cd5a93dc47f7
spec:
  cohortName: s5-root
  flavorFungibility:
    whenCanBorrow: MayStopSearch
    whenCanPreempt: MayStopSearch
  namespaceSelector:
    matchLabels:
      scenario: s5
  preemption:
    borrowWithinCohort:
      policy: Never
    reclaimWithinCohort: Never
    withinClusterQueue: LowerPriority
  queueingStrategy: BestEffortFIFO
  resourceGroups:
  - coveredResources:
    - cpu
    - memory
    - nvidia.com/gpu
    flavors:
    - name: s5-a
      resources:
      - name: cpu
        nominalQuota: "16"
      - name: memory
        nominalQuota: 256Gi
      - borrowingLimit: "0"
        name: nvidia.com/gpu
        nominalQuota: "8"
    - name: s5-b
      resources:
      - name: cpu
        nominalQuota: "64"
      - name: memory
        nominalQuota: 32Gi
      - name: nvidia.com/gpu
        nominalQuota: "2"
    - name: s5-c
      resources:
      - name: cpu
        nominalQuota: "64"
      - name: memory
        nominalQuota: 256Gi
      - borrowingLimit: "4"
        name: nvidia.com/gpu
        nominalQuota: "4"
  stopPolicy: None
status:
  admittedWorkloads: 1
  conditions:
  - lastTransitionTime: "2027-01-02T18:28:44Z"
    message: Can admit new workloads
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Active
  flavorsReservation:
  - name: s5-a
    resources:
    - borrowed: "0"
      name: cpu
      total: "2"
    - borrowed: "0"
      name: memory
      total: "0"
    - borrowed: "0"
      name: nvidia.com/gpu
      total: "2"
  - name: s5-b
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
  - name: s5-c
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
  - name: s5-a
    resources:
    - borrowed: "0"
      name: cpu
      total: "2"
    - borrowed: "0"
      name: memory
      total: "0"
    - borrowed: "0"
      name: nvidia.com/gpu
      total: "2"
  - name: s5-b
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
  - name: s5-c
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
  reservingWorkloads: 1
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  creationTimestamp: "2027-01-02T18:28:44Z"
  generation: 1
  labels:
    scenario: s5
  name: s5-queue0
  namespace: s5
  uid: 6f116764-5bd8-4b10-9ef9-8b9180861566
spec:
  clusterQueue: s5-queue0
  stopPolicy: None
status:
  admittedWorkloads: 0
  conditions:
  - lastTransitionTime: "2027-01-02T18:28:44Z"
    message: Can submit new workloads to localQueue
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Active
  flavorsReservation:
  - name: s5-a
    resources:
    - name: cpu
      total: "0"
    - name: memory
      total: "0"
    - name: nvidia.com/gpu
      total: "0"
  - name: s5-b
    resources:
    - name: cpu
      total: "0"
    - name: memory
      total: "0"
    - name: nvidia.com/gpu
      total: "0"
  - name: s5-c
    resources:
    - name: cpu
      total: "0"
    - name: memory
      total: "0"
    - name: nvidia.com/gpu
      total: "0"
  flavorsUsage:
  - name: s5-a
    resources:
    - name: cpu
      total: "0"
    - name: memory
      total: "0"
    - name: nvidia.com/gpu
      total: "0"
  - name: s5-b
    resources:
    - name: cpu
      total: "0"
    - name: memory
      total: "0"
    - name: nvidia.com/gpu
      total: "0"
  - name: s5-c
    resources:
    - name: cpu
      total: "0"
    - name: memory
      total: "0"
    - name: nvidia.com/gpu
      total: "0"
  pendingWorkloads: 0
  reservingWorkloads: 0
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  creationTimestamp: "2027-01-02T18:28:44Z"
  finalizers:
  - kueue.x-k8s.io/resource-in-use
  generation: 1
  labels:
    scenario: s5
  name: s5-queue1
  uid: 7f234738-a891-4561-a31d-817e66c43b12
spec:
  cohortName: s5-right
  flavorFungibility:
    whenCanBorrow: TryNextFlavor
    whenCanPreempt: TryNextFlavor
  namespaceSelector:
    matchLabels:
      scenario: s5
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
    - name: s5-a
      resources:
      - name: cpu
        nominalQuota: "8"
      - name: memory
        nominalQuota: 256Gi
      - name: nvidia.com/gpu
        nominalQuota: "4"
    - name: s5-b
      resources:
      - name: cpu
        nominalQuota: "64"
      - name: memory
        nominalQuota: 256Gi
      - name: nvidia.com/gpu
        nominalQuota: "2"
    - name: s5-c
      resources:
      - name: cpu
        nominalQuota: "16"
      - name: memory
        nominalQuota: 256Gi
      - name: nvidia.com/gpu
        nominalQuota: "4"
  stopPolicy: None
status:
  admittedWorkloads: 0
  conditions:
  - lastTransitionTime: "2027-01-02T18:28:45Z"
    message: Can admit new workloads
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Active
  flavorsReservation:
  - name: s5-a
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
  - name: s5-b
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
  - name: s5-c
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
  - name: s5-a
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
  - name: s5-b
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
  - name: s5-c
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
  creationTimestamp: "2027-01-02T18:28:44Z"
  generation: 1
  labels:
    scenario: s5
  name: s5-queue1
  namespace: s5
  uid: 9109e290-c2ac-465c-9841-9caf44b9f7b4
spec:
  clusterQueue: s5-queue1
  stopPolicy: None
status:
  admittedWorkloads: 0
  conditions:
  - lastTransitionTime: "2027-01-02T18:28:45Z"
    message: Can submit new workloads to localQueue
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Active
  flavorsReservation:
  - name: s5-a
    resources:
    - name: cpu
      total: "0"
    - name: memory
      total: "0"
    - name: nvidia.com/gpu
      total: "0"
  - name: s5-b
    resources:
    - name: cpu
      total: "0"
    - name: memory
      total: "0"
    - name: nvidia.com/gpu
      total: "0"
  - name: s5-c
    resources:
    - name: cpu
      total: "0"
    - name: memory
      total: "0"
    - name: nvidia.com/gpu
      total: "0"
  flavorsUsage:
  - name: s5-a
    resources:
    - name: cpu
      total: "0"
    - name: memory
      total: "0"
    - name: nvidia.com/gpu
      total: "0"
  - name: s5-b
    resources:
    - name: cpu
      total: "0"
    - name: memory
      total: "0"
    - name: nvidia.com/gpu
      total: "0"
  - name: s5-c
    resources:
    - name: cpu
      total: "0"
    - name: memory
      total: "0"
    - name: nvidia.com/gpu
      total: "0"
  pendingWorkloads: 0
  reservingWorkloads: 0
---
apiVersion: v1
kind: ResourceQuota
metadata:
  creationTimestamp: "2027-01-02T18:28:45Z"
  labels:
    scenario: s5
  name: s5-quota
  namespace: s5
  uid: 1c67f9b5-3a23-4017-afa6-8e0a34173504
spec:
  hard:
    pods: "100"
    requests.nvidia.com/gpu: "4"
status:
  hard:
    pods: "100"
    requests.nvidia.com/gpu: "4"
  used:
    pods: "1"
    requests.nvidia.com/gpu: "2"
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  creationTimestamp: "2027-01-02T18:28:45Z"
  finalizers:
  - kueue.x-k8s.io/resource-in-use
  generation: 1
  labels:
    kueue.x-k8s.io/job-uid: 68d11f1e-3099-4da9-a354-674cdbb4f1fb
  name: job-s5-earlier0-24aef
  namespace: s5
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: s5-earlier0
    uid: 68d11f1e-3099-4da9-a354-674cdbb4f1fb
  uid: d771254a-80c0-4584-b27e-bf75e21684a1
spec:
  active: true
  podSets:
  - count: 1
    name: main
    template:
      metadata:
        labels:
          app: web
          batch.kubernetes.io/job-name: s5-earlier0
          scenario: s5
          submission: s5-earlier0
      spec:
        automountServiceAccountToken: false
        containers:
        - image: trainer:1
          imagePullPolicy: IfNotPresent
          name: main
          resources:
            limits:
              cpu: "2"
              nvidia.com/gpu: "2"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        nodeSelector:
          scenario: s5
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 0
        tolerations:
        - key: dedicated
          operator: Exists
    topologyRequest:
      podIndexLabel: batch.kubernetes.io/job-completion-index
  priority: 10
  priorityClassRef:
    group: kueue.x-k8s.io
    kind: WorkloadPriorityClass
    name: low
  queueName: s5-queue0
status:
  admission:
    clusterQueue: s5-queue0
    podSetAssignments:
    - count: 1
      flavors:
        cpu: s5-a
        nvidia.com/gpu: s5-a
      name: main
      resourceUsage:
        cpu: "2"
        nvidia.com/gpu: "2"
  conditions:
  - lastTransitionTime: "2027-01-02T18:28:45Z"
    message: Quota reserved in ClusterQueue s5-queue0
    observedGeneration: 1
    reason: QuotaReserved
    status: "True"
    type: QuotaReserved
  - lastTransitionTime: "2027-01-02T18:28:45Z"
    message: The workload is admitted
    observedGeneration: 1
    reason: Admitted
    status: "True"
    type: Admitted
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kueue.x-k8s.io/workload: job-s5-earlier0-24aef
  creationTimestamp: "2027-01-02T18:28:45Z"
  finalizers:
  - batch.kubernetes.io/job-tracking
  generateName: s5-earlier0-
  generation: 1
  labels:
    app: web
    batch.kubernetes.io/controller-uid: 68d11f1e-3099-4da9-a354-674cdbb4f1fb
    batch.kubernetes.io/job-name: s5-earlier0
    controller-uid: 68d11f1e-3099-4da9-a354-674cdbb4f1fb
    job-name: s5-earlier0
    kueue.x-k8s.io/cluster-queue-name: s5-queue0
    kueue.x-k8s.io/local-queue-name: s5-queue0
    kueue.x-k8s.io/podset: main
    scenario: s5
    submission: s5-earlier0
    topology.kubernetes.io/zone: west
  name: s5-earlier0-9tvwr
  namespace: s5
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: s5-earlier0
    uid: 68d11f1e-3099-4da9-a354-674cdbb4f1fb
  uid: 9b59a6d0-e8ec-4399-bb2c-0d307416e1d6
spec:
  automountServiceAccountToken: false
  containers:
  - image: trainer:1
    imagePullPolicy: IfNotPresent
    name: main
    resources:
      limits:
        cpu: "2"
        nvidia.com/gpu: "2"
      requests:
        cpu: "2"
        nvidia.com/gpu: "2"
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: s5-a0
  nodeSelector:
    pool: a
    scenario: s5
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Never
  schedulerName: default-scheduler
  securityContext: {}
  serviceAccount: default
  serviceAccountName: default
  terminationGracePeriodSeconds: 0
  tolerations:
  - key: dedicated
    operator: Exists
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
status:
  conditions:
  - lastProbeTime: null
    lastTransitionTime: "2027-01-02T18:28:45Z"
    status: "True"
    type: PodScheduled
  phase: Pending
  qosClass: Burstable
