apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  creationTimestamp: "2027-01-05T19:19:55Z"
  generation: 1
  name: high
  uid: 73a63bdc-be5b-4ab1-b16d-ec393aaaeea5
preemptionPolicy: PreemptLowerPriority
value: 500
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  creationTimestamp: "2027-01-05T19:19:55Z"
  generation: 1
  name: low
  uid: 920de876-d5e9-4188-b8ae-383e78ee7a2d
preemptionPolicy: PreemptLowerPriority
value: -10
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  creationTimestamp: "2027-01-05T19:19:55Z"
  generation: 1
  name: patient
  uid: bba23d5e-0861-4e29-9614-20ee84d93feb
preemptionPolicy: Never
value: 500
---
apiVersion: node.k8s.io/v1
handler: sandbox
kind: RuntimeClass
metadata:
  creationTimestamp: "2027-01-05T19:19:55Z"
  name: sandbox
  uid: 2dd4c478-be8c-477b-89e6-6751f9092892
overhead:
  podFixed:
    cpu: "1"
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata:
  creationTimestamp: "2027-01-05T19:19:55Z"
  generation: 1
  name: high
  uid: 2c51f001-1b5b-4b45-97af-f470344c0a7d
value: 1000
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata:
  creationTimestamp: "2027-01-05T19:19:55Z"
  generation: 1
  name: low
  uid: bf61749e-6008-4724-9a0b-0c32dc661346
value: 10
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata:
  creationTimestamp: "2027-01-05T19:19:55Z"
  generation: 1
  name: normal
  uid: aa794107-3794-48b4-b2ed-1256a30ffde8
value: 100
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  creationTimestamp: "2027-01-05T19:19:55Z"
  generation: 1
  name: accelerator
  uid: 3bb364e9-72ab-46e8-9c78-0682d6ea7eeb
spec:
  extendedResourceName: example.com/accelerator
  selectors:
  - cel:
      expression: device.driver == 'dra.example.com'
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  creationTimestamp: "2027-01-05T19:19:55Z"
  generation: 1
  name: unmapped
  uid: 3ddceea8-ae4b-471d-abde-a09df2f31625
spec: {}
---
apiVersion: v1
kind: Namespace
metadata:
  labels:
    scenario: s1164
  name: s1164
spec: {}
status: {}
---
apiVersion: v1
data:
  controller_manager_config.yaml: |+
    apiVersion: config.kueue.x-k8s.io/v1beta2
    kind: Configuration
    metrics: {bindAddress: "0"}
    leaderElection: {leaderElect: false}
    clientConnection: {qps: 1000, burst: 1000}
    integrations: {frameworks: [batch/job, pod, deployment, statefulset]}
    featureGates: {"DisableWaitForPodsReady":true,"VisibilityOnDemand":false}
    resources:
      excludeResourcePrefixes: [rdma.example.com/ib]
      transformations: [{input: example.com/pair, strategy: Replace, outputs: {nvidia.com/gpu: 2}}]
      deviceClassMappings: [{name: nvidia.com/gpu, deviceClassNames: [accelerator]}]

kind: ConfigMap
metadata:
  name: kueue-manager-config
  namespace: kueue-system
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2027-01-05T19:35:12Z"
  labels:
    example.com/rack: a2
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: s1164-a0
    kubernetes.io/os: linux
    pool: a
    scenario: s1164
    topology.kubernetes.io/zone: east
  name: s1164-a0
  uid: ec92a7aa-bc98-4e04-84d2-517b1d7a137b
spec: {}
status:
  allocatable:
    cpu: "12"
    ephemeral-storage: 100Gi
    memory: 32Gi
    nvidia.com/gpu: "8"
    pods: "110"
  capacity:
    cpu: "64"
    ephemeral-storage: 100Gi
    memory: 512Gi
    nvidia.com/gpu: "8"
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
  creationTimestamp: "2027-01-05T19:35:12Z"
  labels:
    example.com/rack: a1
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: s1164-a1
    kubernetes.io/os: linux
    pool: a
    scenario: s1164
    topology.kubernetes.io/zone: east
  name: s1164-a1
  uid: b5a985eb-77ce-4b85-a799-7bc93b12d67c
spec: {}
status:
  allocatable:
    cpu: "12"
    ephemeral-storage: 100Gi
    memory: 32Gi
    nvidia.com/gpu: "8"
    pods: "110"
  capacity:
    cpu: "64"
    ephemeral-storage: 100Gi
    memory: 512Gi
    nvidia.com/gpu: "8"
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
  creationTimestamp: "2027-01-05T19:35:13Z"
  labels:
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: s1164-a2
    kubernetes.io/os: linux
    pool: a
    scenario: s1164
    topology.kubernetes.io/zone: east
  name: s1164-a2
  uid: b94cb67a-ab85-4025-8168-22a1aa50cec0
spec: {}
status:
  allocatable:
    cpu: "12"
    ephemeral-storage: 100Gi
    memory: 32Gi
    nvidia.com/gpu: "8"
    pods: "110"
  capacity:
    cpu: "64"
    ephemeral-storage: 100Gi
    memory: 512Gi
    nvidia.com/gpu: "8"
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
  creationTimestamp: "2027-01-05T19:35:13Z"
  labels:
    example.com/rack: b2
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: s1164-b0
    kubernetes.io/os: linux
    pool: b
    scenario: s1164
    topology.kubernetes.io/zone: east
  name: s1164-b0
  uid: 8b4d108c-846d-4944-997d-a1e6a1c23ba1
spec: {}
status:
  allocatable:
    cpu: "12"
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
  creationTimestamp: "2027-01-05T19:35:13Z"
  labels:
    example.com/rack: b1
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: s1164-b1
    kubernetes.io/os: linux
    pool: b
    scenario: s1164
    topology.kubernetes.io/zone: west
  name: s1164-b1
  uid: 1af1c9c1-8092-46db-9dc0-f4377797d942
spec: {}
status:
  allocatable:
    cpu: "12"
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
  creationTimestamp: "2027-01-05T19:35:13Z"
  finalizers:
  - kueue.x-k8s.io/resource-in-use
  generation: 1
  labels:
    scenario: s1164
  name: s1164-any
  uid: f1a919e6-a406-4cdf-bdb6-729a7c17dc9f
spec:
  nodeLabels:
    scenario: s1164
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  creationTimestamp: "2027-01-05T19:35:13Z"
  finalizers:
  - kueue.x-k8s.io/resource-in-use
  generation: 1
  labels:
    scenario: s1164
  name: s1164-queue0
  uid: 5f72a2a4-275d-4c2b-9cd5-1c178ddde3ab
spec:
  flavorFungibility:
    whenCanBorrow: TryNextFlavor
    whenCanPreempt: MayStopSearch
  namespaceSelector:
    matchLabels:
      scenario: s1164
  preemption:
    borrowWithinCohort:
      policy: LowerPriority
    reclaimWithinCohort: LowerPriority
    withinClusterQueue: LowerPriority
  queueingStrategy: BestEffortFIFO
  resourceGroups:
  - coveredResources:
    - cpu
    - memory
    - nvidia.com/gpu
    - pods
    flavors:
    - name: s1164-any
      resources:
      - name: cpu
        nominalQuota: "64"
      - name: memory
        nominalQuota: 256Gi
      - name: nvidia.com/gpu
        nominalQuota: "8"
      - name: pods
        nominalQuota: "3"
  stopPolicy: None
status:
  admittedWorkloads: 2
  conditions:
  - lastTransitionTime: "2027-01-05T19:35:18Z"
    message: Can admit new workloads
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Active
  flavorsReservation:
  - name: s1164-any
    resources:
    - borrowed: "0"
      name: cpu
      total: "8"
    - borrowed: "0"
      name: memory
      total: "0"
    - borrowed: "0"
      name: nvidia.com/gpu
      total: "6"
    - borrowed: "0"
      name: pods
      total: "3"
  flavorsUsage:
  - name: s1164-any
    resources:
    - borrowed: "0"
      name: cpu
      total: "8"
    - borrowed: "0"
      name: memory
      total: "0"
    - borrowed: "0"
      name: nvidia.com/gpu
      total: "6"
    - borrowed: "0"
      name: pods
      total: "3"
  pendingWorkloads: 1
  reservingWorkloads: 2
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  creationTimestamp: "2027-01-05T19:35:13Z"
  generation: 1
  labels:
    scenario: s1164
  name: s1164-queue0
  namespace: s1164
  uid: 40528f64-7bb5-4324-9c9b-d0b96dc5912c
spec:
  clusterQueue: s1164-queue0
  stopPolicy: None
status:
  admittedWorkloads: 2
  conditions:
  - lastTransitionTime: "2027-01-05T19:35:19Z"
    message: Can submit new workloads to localQueue
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Active
  flavorsReservation:
  - name: s1164-any
    resources:
    - name: cpu
      total: "8"
    - name: memory
      total: "0"
    - name: nvidia.com/gpu
      total: "6"
    - name: pods
      total: "3"
  flavorsUsage:
  - name: s1164-any
    resources:
    - name: cpu
      total: "8"
    - name: memory
      total: "0"
    - name: nvidia.com/gpu
      total: "6"
    - name: pods
      total: "3"
  pendingWorkloads: 1
  reservingWorkloads: 2
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  creationTimestamp: "2027-01-05T19:35:21Z"
  finalizers:
  - kueue.x-k8s.io/resource-in-use
  generation: 1
  labels:
    kueue.x-k8s.io/job-uid: 4966f7f0-8dd3-4f29-817a-72486fc64de0
  name: job-s1164-earlier2-632a6
  namespace: s1164
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: s1164-earlier2
    uid: 4966f7f0-8dd3-4f29-817a-72486fc64de0
  uid: f53112c4-f043-4b38-bd93-4fb2002caee2
spec:
  active: true
  podSets:
  - count: 2
    name: main
    template:
      metadata:
        labels:
          app: web
          batch.kubernetes.io/job-name: s1164-earlier2
          scenario: s1164
          submission: s1164-earlier2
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
          scenario: s1164
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 0
        tolerations:
        - key: dedicated
          operator: Exists
    topologyRequest:
      podIndexLabel: batch.kubernetes.io/job-completion-index
  priority: 1000
  priorityClassRef:
    group: kueue.x-k8s.io
    kind: WorkloadPriorityClass
    name: high
  queueName: s1164-queue0
status:
  admission:
    clusterQueue: s1164-queue0
    podSetAssignments:
    - count: 2
      flavors:
        cpu: s1164-any
        nvidia.com/gpu: s1164-any
        pods: s1164-any
      name: main
      resourceUsage:
        cpu: "4"
        nvidia.com/gpu: "4"
        pods: "2"
  conditions:
  - lastTransitionTime: "2027-01-05T19:35:21Z"
    message: Quota reserved in ClusterQueue s1164-queue0
    observedGeneration: 1
    reason: QuotaReserved
    status: "True"
    type: QuotaReserved
  - lastTransitionTime: "2027-01-05T19:35:21Z"
    message: The workload is admitted
    observedGeneration: 1
    reason: Admitted
    status: "True"
    type: Admitted
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  creationTimestamp: "2027-01-05T19:35:27Z"
  finalizers:
  - kueue.x-k8s.io/resource-in-use
  generation: 1
  labels:
    kueue.x-k8s.io/job-uid: 76a70ce8-e406-49e3-93c0-9ab5424229a7
  name: job-s1164-earlier3-8cfdc
  namespace: s1164
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: s1164-earlier3
    uid: 76a70ce8-e406-49e3-93c0-9ab5424229a7
  uid: 7893b683-041b-4a2f-8b6e-ab220defb2f9
spec:
  active: true
  podSets:
  - count: 2
    name: main
    template:
      metadata:
        labels:
          app: web
          batch.kubernetes.io/job-name: s1164-earlier3
          scenario: s1164
          submission: s1164-earlier3
      spec:
        automountServiceAccountToken: false
        containers:
        - image: trainer:1
          imagePullPolicy: IfNotPresent
          name: main
          resources:
            limits:
              cpu: "1"
              nvidia.com/gpu: "2"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        nodeSelector:
          scenario: s1164
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 0
        tolerations:
        - key: dedicated
          operator: Exists
    topologyRequest:
      podIndexLabel: batch.kubernetes.io/job-completion-index
  priority: 1000
  priorityClassRef:
    group: kueue.x-k8s.io
    kind: WorkloadPriorityClass
    name: high
  queueName: s1164-queue0
status:
  conditions:
  - lastTransitionTime: "2027-01-05T19:35:27Z"
    message: Workload no longer fits after processing another workload
    observedGeneration: 1
    reason: Pending
    status: "False"
    type: QuotaReserved
  resourceRequests:
  - name: main
    resources:
      cpu: "2"
      nvidia.com/gpu: "4"
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  creationTimestamp: "2027-01-05T19:35:29Z"
  finalizers:
  - kueue.x-k8s.io/resource-in-use
  generation: 1
  labels:
    kueue.x-k8s.io/job-uid: 43291fed-8646-423e-9468-a804173a06a0
  name: job-s1164-small3-ba6dd
  namespace: s1164
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: s1164-small3
    uid: 43291fed-8646-423e-9468-a804173a06a0
  uid: f39ada2e-edb8-42ec-b59d-e9eb8ef71e00
spec:
  active: true
  podSets:
  - count: 1
    name: main
    template:
      metadata:
        labels:
          app: web
          batch.kubernetes.io/job-name: s1164-small3
          scenario: s1164
          submission: s1164-small3
      spec:
        automountServiceAccountToken: false
        containers:
        - image: trainer:1
          imagePullPolicy: IfNotPresent
          name: main
          resources:
            limits:
              cpu: "4"
              nvidia.com/gpu: "2"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        nodeSelector:
          scenario: s1164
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
  queueName: s1164-queue0
status:
  admission:
    clusterQueue: s1164-queue0
    podSetAssignments:
    - count: 1
      flavors:
        cpu: s1164-any
        nvidia.com/gpu: s1164-any
        pods: s1164-any
      name: main
      resourceUsage:
        cpu: "4"
        nvidia.com/gpu: "2"
        pods: "1"
  conditions:
  - lastTransitionTime: "2027-01-05T19:35:30Z"
    message: Quota reserved in ClusterQueue s1164-queue0
    observedGeneration: 1
    reason: QuotaReserved
    status: "True"
    type: QuotaReserved
  - lastTransitionTime: "2027-01-05T19:35:30Z"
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
    kueue.x-k8s.io/workload: job-s1164-earlier2-632a6
  creationTimestamp: "2027-01-05T19:35:24Z"
  finalizers:
  - batch.kubernetes.io/job-tracking
  generateName: s1164-earlier2-
  generation: 1
  labels:
    app: web
    batch.kubernetes.io/controller-uid: 4966f7f0-8dd3-4f29-817a-72486fc64de0
    batch.kubernetes.io/job-name: s1164-earlier2
    controller-uid: 4966f7f0-8dd3-4f29-817a-72486fc64de0
    job-name: s1164-earlier2
    kueue.x-k8s.io/cluster-queue-name: s1164-queue0
    kueue.x-k8s.io/local-queue-name: s1164-queue0
    kueue.x-k8s.io/podset: main
    scenario: s1164
    submission: s1164-earlier2
    topology.kubernetes.io/zone: west
  name: s1164-earlier2-znpkr
  namespace: s1164
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: s1164-earlier2
    uid: 4966f7f0-8dd3-4f29-817a-72486fc64de0
  uid: 46a6534b-a417-48cf-9b83-dfe162778e76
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
  nodeName: s1164-b1
  nodeSelector:
    scenario: s1164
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
    lastTransitionTime: "2027-01-05T19:35:25Z"
    status: "True"
    type: PodScheduled
  phase: Pending
  qosClass: Burstable
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kueue.x-k8s.io/workload: job-s1164-earlier2-632a6
  creationTimestamp: "2027-01-05T19:35:25Z"
  finalizers:
  - batch.kubernetes.io/job-tracking
  generateName: s1164-earlier2-
  generation: 1
  labels:
    app: web
    batch.kubernetes.io/controller-uid: 4966f7f0-8dd3-4f29-817a-72486fc64de0
    batch.kubernetes.io/job-name: s1164-earlier2
    controller-uid: 4966f7f0-8dd3-4f29-817a-72486fc64de0
    job-name: s1164-earlier2
    kueue.x-k8s.io/cluster-queue-name: s1164-queue0
    kueue.x-k8s.io/local-queue-name: s1164-queue0
    kueue.x-k8s.io/podset: main
    scenario: s1164
    submission: s1164-earlier2
    topology.kubernetes.io/zone: east
  name: s1164-earlier2-rzxsg
  namespace: s1164
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: s1164-earlier2
    uid: 4966f7f0-8dd3-4f29-817a-72486fc64de0
  uid: 18f7a4b0-98e3-492b-bdb7-b35793bc292a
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
  nodeName: s1164-a0
  nodeSelector:
    scenario: s1164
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
    lastTransitionTime: "2027-01-05T19:35:25Z"
    status: "True"
    type: PodScheduled
  phase: Pending
  qosClass: Burstable
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kueue.x-k8s.io/workload: job-s1164-small3-ba6dd
  creationTimestamp: "2027-01-05T19:35:31Z"
  finalizers:
  - batch.kubernetes.io/job-tracking
  generateName: s1164-small3-
  generation: 1
  labels:
    app: web
    batch.kubernetes.io/controller-uid: 43291fed-8646-423e-9468-a804173a06a0
    batch.kubernetes.io/job-name: s1164-small3
    controller-uid: 43291fed-8646-423e-9468-a804173a06a0
    job-name: s1164-small3
    kueue.x-k8s.io/cluster-queue-name: s1164-queue0
    kueue.x-k8s.io/local-queue-name: s1164-queue0
    kueue.x-k8s.io/podset: main
    scenario: s1164
    submission: s1164-small3
    topology.kubernetes.io/zone: east
  name: s1164-small3-kx7rw
  namespace: s1164
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: s1164-small3
    uid: 43291fed-8646-423e-9468-a804173a06a0
  uid: d7f031a9-b00e-4d9e-8378-f42ddb98226a
spec:
  automountServiceAccountToken: false
  containers:
  - image: trainer:1
    imagePullPolicy: IfNotPresent
    name: main
    resources:
      limits:
        cpu: "4"
        nvidia.com/gpu: "2"
      requests:
        cpu: "4"
        nvidia.com/gpu: "2"
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: s1164-a1
  nodeSelector:
    scenario: s1164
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
    lastTransitionTime: "2027-01-05T19:35:31Z"
    status: "True"
    type: PodScheduled
  phase: Pending
  qosClass: Burstable
