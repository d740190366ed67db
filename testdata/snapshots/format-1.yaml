apiVersion: willrun.dev/v1alpha1
format: 1
kind: Snapshot
mask: WL2KZMS6DVXCK3JUIASHAZ2U2U
namespace: ml
objects: 24
read:
  admissionchecks.kueue.x-k8s.io:
    all: true
  cloudprofiles.core.gardener.cloud:
    all: true
  clusterqueues.kueue.x-k8s.io:
    all: true
  clustertrainingruntimes.trainer.kubeflow.org:
    all: true
  cohorts.kueue.x-k8s.io:
    all: true
  configmaps:
    namespaces:
    - ml
    - kube-system
  cronjobs.batch:
    namespaces:
    - ml
  customresourcedefinitions.apiextensions.k8s.io:
    all: true
  daemonsets.apps:
    namespaces:
    - ml
  deployments.apps:
    namespaces:
    - ml
  deviceclasses.resource.k8s.io:
    all: true
  dynamographdeployments.nvidia.com:
    namespaces:
    - ml
  jaxjobs.kubeflow.org:
    namespaces:
    - ml
  jobs.batch:
    namespaces:
    - ml
  jobs.batch.volcano.sh:
    namespaces:
    - ml
  jobsets.jobset.x-k8s.io:
    namespaces:
    - ml
  leaderworkersets.leaderworkerset.x-k8s.io:
    namespaces:
    - ml
  limitranges:
    namespaces:
    - ml
  localqueues.kueue.x-k8s.io:
    all: true
  mpijobs.kubeflow.org:
    namespaces:
    - ml
  namespacedcloudprofiles.core.gardener.cloud:
    all: true
  namespaces:
    all: true
  nodepools.karpenter.sh:
    all: true
  nodes:
    all: true
  paddlejobs.kubeflow.org:
    namespaces:
    - ml
  persistentvolumeclaims:
    namespaces:
    - ml
  persistentvolumes:
    all: true
  pods:
    all: true
  priorityclasses.scheduling.k8s.io:
    all: true
  pytorchjobs.kubeflow.org:
    namespaces:
    - ml
  queues.scheduling.volcano.sh:
    all: true
  rayclusters.ray.io:
    namespaces:
    - ml
  rayjobs.ray.io:
    namespaces:
    - ml
  rayservices.ray.io:
    namespaces:
    - ml
  replicasets.apps:
    namespaces:
    - ml
  resourceclaims.resource.k8s.io:
    namespaces:
    - ml
  resourceclaimtemplates.resource.k8s.io:
    namespaces:
    - ml
  resourceflavors.kueue.x-k8s.io:
    all: true
  resourcequotas:
    namespaces:
    - ml
  runtimeclasses.node.k8s.io:
    all: true
  secrets:
    namespaces:
    - ml
  serviceaccounts:
    namespaces:
    - ml
  services:
    namespaces:
    - ml
  shoots.core.gardener.cloud:
    all: true
  statefulsets.apps:
    namespaces:
    - ml
  storageclasses.storage.k8s.io:
    all: true
  tfjobs.kubeflow.org:
    namespaces:
    - ml
  topologies.kueue.x-k8s.io:
    all: true
  trainingruntimes.trainer.kubeflow.org:
    namespaces:
    - ml
  trainjobs.trainer.kubeflow.org:
    namespaces:
    - ml
  workers.extensions.gardener.cloud:
    all: true
  workloadpriorityclasses.kueue.x-k8s.io:
    all: true
  workloads.kueue.x-k8s.io:
    all: true
  xgboostjobs.kubeflow.org:
    namespaces:
    - ml
taken: "2027-01-02T13:12:01Z"
---
apiVersion: v1
kind: Pod
metadata:
  creationTimestamp: "2027-01-02T13:12:00Z"
  generation: 1
  labels:
    batch.kubernetes.io/controller-uid: 55fa27a1-7d2a-411e-806c-46d9b0ae7b74
    batch.kubernetes.io/job-name: fine
    controller-uid: 55fa27a1-7d2a-411e-806c-46d9b0ae7b74
    job-name: fine
  name: fine-vfwgr
  namespace: ml
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: fine
    uid: 55fa27a1-7d2a-411e-806c-46d9b0ae7b74
  uid: ffe4060c-013b-4c3c-9970-efa913194d33
spec:
  containers:
  - name: main
    resources:
      limits:
        nvidia.com/gpu: "1"
      requests:
        nvidia.com/gpu: "1"
  nodeName: gpu-3
  priority: 0
status:
  phase: Running
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kueue.x-k8s.io/workload: workload-0000040
  labels:
    batch.kubernetes.io/controller-uid: x06d31af2ebaf6dc9
    batch.kubernetes.io/job-name: xcd0b0fcb09dc2259
    controller-uid: x06d31af2ebaf6dc9
    job-name: xcd0b0fcb09dc2259
    kueue.x-k8s.io/cluster-queue-name: x7248c156e076e379
    kueue.x-k8s.io/local-queue-name: xdeaea24ea701d2a3
    kueue.x-k8s.io/podset: x47144e008e5dee48
  name: pod-0000000
  namespace: other
  ownerReferences:
  - apiVersion: ""
    kind: Job
    name: hidden
    uid: ""
spec:
  containers:
  - name: container-0
    resources:
      limits:
        nvidia.com/gpu: "8"
      requests:
        nvidia.com/gpu: "8"
  nodeName: gpu-2
  priority: 0
status:
  phase: Running
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kueue.x-k8s.io/workload: workload-0000040
  labels:
    batch.kubernetes.io/controller-uid: x06d31af2ebaf6dc9
    batch.kubernetes.io/job-name: xcd0b0fcb09dc2259
    controller-uid: x06d31af2ebaf6dc9
    job-name: xcd0b0fcb09dc2259
    kueue.x-k8s.io/cluster-queue-name: x7248c156e076e379
    kueue.x-k8s.io/local-queue-name: xdeaea24ea701d2a3
    kueue.x-k8s.io/podset: x47144e008e5dee48
  name: pod-0000001
  namespace: other
  ownerReferences:
  - apiVersion: ""
    kind: Job
    name: hidden
    uid: ""
spec:
  containers:
  - name: container-0
    resources:
      limits:
        nvidia.com/gpu: "8"
      requests:
        nvidia.com/gpu: "8"
  nodeName: gpu-1
  priority: 0
status:
  phase: Running
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2027-01-02T13:12:00Z"
  generation: 1
  labels:
    batch.kubernetes.io/controller-uid: 55fa27a1-7d2a-411e-806c-46d9b0ae7b74
    batch.kubernetes.io/job-name: fine
    controller-uid: 55fa27a1-7d2a-411e-806c-46d9b0ae7b74
    job-name: fine
  name: fine
  namespace: ml
  uid: 55fa27a1-7d2a-411e-806c-46d9b0ae7b74
spec:
  backoffLimit: 6
  completionMode: NonIndexed
  manualSelector: false
  parallelism: 1
  podReplacementPolicy: TerminatingOrFailed
  selector:
    matchLabels:
      batch.kubernetes.io/controller-uid: 55fa27a1-7d2a-411e-806c-46d9b0ae7b74
  suspend: false
  template:
    metadata:
      labels:
        batch.kubernetes.io/controller-uid: 55fa27a1-7d2a-411e-806c-46d9b0ae7b74
        batch.kubernetes.io/job-name: fine
        controller-uid: 55fa27a1-7d2a-411e-806c-46d9b0ae7b74
        job-name: fine
    spec:
      containers:
      - env:
        - name: TOKEN
        image: example.com/train:1
        imagePullPolicy: IfNotPresent
        name: main
        resources:
          limits:
            nvidia.com/gpu: "1"
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status:
  active: 1
  ready: 1
  startTime: "2027-01-02T13:12:00Z"
  terminating: 0
  uncountedTerminatedPods: {}
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2027-01-02T13:12:00Z"
  generation: 1
  labels:
    kueue.x-k8s.io/queue-name: gpus
  name: queued
  namespace: ml
  uid: de50e9d9-87af-41f4-8712-7de00be1f5b2
spec:
  backoffLimit: 6
  completionMode: NonIndexed
  manualSelector: false
  parallelism: 1
  podReplacementPolicy: TerminatingOrFailed
  selector:
    matchLabels:
      batch.kubernetes.io/controller-uid: de50e9d9-87af-41f4-8712-7de00be1f5b2
  suspend: true
  template:
    metadata:
      labels:
        batch.kubernetes.io/controller-uid: de50e9d9-87af-41f4-8712-7de00be1f5b2
        batch.kubernetes.io/job-name: queued
        controller-uid: de50e9d9-87af-41f4-8712-7de00be1f5b2
        job-name: queued
    spec:
      containers:
      - env:
        - name: TOKEN
        image: example.com/train:1
        imagePullPolicy: IfNotPresent
        name: main
        resources:
          limits:
            nvidia.com/gpu: "6"
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status:
  conditions:
  - lastProbeTime: "2027-01-02T13:12:00Z"
    lastTransitionTime: "2027-01-02T13:12:00Z"
    reason: JobSuspended
    status: "True"
    type: Suspended
  ready: 0
  terminating: 0
  uncountedTerminatedPods: {}
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2027-01-02T13:12:00Z"
  generation: 1
  labels:
    batch.kubernetes.io/controller-uid: 32861935-636e-4e12-bcbb-ccee99a67b26
    batch.kubernetes.io/job-name: refused
    controller-uid: 32861935-636e-4e12-bcbb-ccee99a67b26
    job-name: refused
  name: refused
  namespace: ml
  uid: 32861935-636e-4e12-bcbb-ccee99a67b26
spec:
  backoffLimit: 6
  completionMode: NonIndexed
  manualSelector: false
  parallelism: 1
  podReplacementPolicy: TerminatingOrFailed
  selector:
    matchLabels:
      batch.kubernetes.io/controller-uid: 32861935-636e-4e12-bcbb-ccee99a67b26
  suspend: false
  template:
    metadata:
      labels:
        batch.kubernetes.io/controller-uid: 32861935-636e-4e12-bcbb-ccee99a67b26
        batch.kubernetes.io/job-name: refused
        controller-uid: 32861935-636e-4e12-bcbb-ccee99a67b26
        job-name: refused
    spec:
      containers:
      - env:
        - name: TOKEN
        image: example.com/train:1
        imagePullPolicy: IfNotPresent
        name: main
        resources:
          limits:
            nvidia.com/gpu: "17"
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status:
  ready: 0
  startTime: "2027-01-02T13:12:00Z"
  terminating: 0
  uncountedTerminatedPods: {}
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2027-01-02T13:12:00Z"
  generation: 1
  labels:
    batch.kubernetes.io/controller-uid: c2787600-76eb-4a69-b376-724656f99ef1
    batch.kubernetes.io/job-name: too-large
    controller-uid: c2787600-76eb-4a69-b376-724656f99ef1
    job-name: too-large
  name: too-large
  namespace: ml
  uid: c2787600-76eb-4a69-b376-724656f99ef1
spec:
  backoffLimit: 6
  completionMode: NonIndexed
  manualSelector: false
  parallelism: 1
  podReplacementPolicy: TerminatingOrFailed
  selector:
    matchLabels:
      batch.kubernetes.io/controller-uid: c2787600-76eb-4a69-b376-724656f99ef1
  suspend: false
  template:
    metadata:
      labels:
        batch.kubernetes.io/controller-uid: c2787600-76eb-4a69-b376-724656f99ef1
        batch.kubernetes.io/job-name: too-large
        controller-uid: c2787600-76eb-4a69-b376-724656f99ef1
        job-name: too-large
    spec:
      containers:
      - env:
        - name: TOKEN
        image: example.com/train:1
        imagePullPolicy: IfNotPresent
        name: main
        resources:
          limits:
            nvidia.com/gpu: "9"
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status:
  active: 1
  ready: 0
  startTime: "2027-01-02T13:12:00Z"
  terminating: 0
  uncountedTerminatedPods: {}
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2027-01-02T13:11:59Z"
  labels:
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: gpu-1
    kubernetes.io/os: linux
    pool: h100
  name: gpu-1
  uid: 00cf7510-38dc-439a-9a83-d06658db5357
spec: {}
status:
  allocatable:
    cpu: "64"
    memory: 512Gi
    nvidia.com/gpu: "8"
    pods: "110"
  capacity:
    cpu: "64"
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
  creationTimestamp: "2027-01-02T13:11:59Z"
  labels:
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: gpu-2
    kubernetes.io/os: linux
    pool: h100
  name: gpu-2
  uid: 014f34ca-bb43-444a-b536-b818b8cecb63
spec: {}
status:
  allocatable:
    cpu: "64"
    memory: 512Gi
    nvidia.com/gpu: "8"
    pods: "110"
  capacity:
    cpu: "64"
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
  creationTimestamp: "2027-01-02T13:11:59Z"
  labels:
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: gpu-3
    kubernetes.io/os: linux
    pool: h100
  name: gpu-3
  uid: 07c40710-a085-4e5b-bfba-4a1841e9c5b9
spec: {}
status:
  allocatable:
    cpu: "64"
    memory: 512Gi
    nvidia.com/gpu: "8"
    pods: "110"
  capacity:
    cpu: "64"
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
  creationTimestamp: "2027-01-02T13:12:00Z"
  labels:
    pool: h100
  name: gpu-4
  uid: 286702d7-577c-4261-ba96-783867501067
spec:
  unschedulable: true
status:
  allocatable:
    cpu: "64"
    memory: 512Gi
    nvidia.com/gpu: "8"
    pods: "110"
  conditions:
  - lastHeartbeatTime: null
    lastTransitionTime: null
    message: GPU 3 has a failed row remap
    reason: RowRemapFailed
    status: "False"
    type: GPUHealthy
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
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T13:11:42Z"
  labels:
    kubernetes.io/metadata.name: default
  name: default
  uid: b009228d-21b7-4a42-aed4-939e75b87bee
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T13:11:55Z"
  labels:
    kubernetes.io/metadata.name: ml
  name: ml
  uid: a3b7c9b1-e6dd-4986-8c20-3d21741db5db
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T13:11:55Z"
  labels:
    kubernetes.io/metadata.name: other
  name: other
  uid: 4b5a163d-8207-4f57-94cf-1552c7a64236
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: LimitRange
metadata:
  creationTimestamp: "2027-01-02T13:12:00Z"
  name: sizes
  namespace: ml
  uid: 025e0583-fe69-4a3c-8562-a0ee8da58afe
spec:
  limits:
  - max:
      nvidia.com/gpu: "16"
    type: Pod
---
apiVersion: v1
data:
  password: ""
kind: ConfigMap
metadata:
  creationTimestamp: "2027-01-02T13:12:00Z"
  name: settings
  namespace: ml
  uid: 56da73e3-4bd4-4850-ba38-28dbaf0cf72c
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    willrun.dev/metadata-only: "true"
  name: token
  namespace: ml
---
apiVersion: v1
kind: ServiceAccount
metadata:
  creationTimestamp: "2027-01-02T13:11:55Z"
  name: default
  namespace: ml
  uid: 65f79db0-5072-4b96-874d-70b67b3836e9
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  creationTimestamp: "2027-01-02T13:12:00Z"
  generation: 1
  labels:
    kueue.x-k8s.io/job-uid: de50e9d9-87af-41f4-8712-7de00be1f5b2
  name: job-queued-c565f
  namespace: ml
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: queued
    uid: de50e9d9-87af-41f4-8712-7de00be1f5b2
  uid: 47782a4d-b444-4568-9591-0e31e42a1c38
spec:
  active: true
  podSets:
  - count: 1
    name: main
    template:
      metadata:
        labels:
          batch.kubernetes.io/job-name: queued
      spec:
        containers:
        - env:
          - name: TOKEN
          image: example.com/train:1
          imagePullPolicy: IfNotPresent
          name: main
          resources:
            limits:
              nvidia.com/gpu: "6"
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
    topologyRequest:
      podIndexLabel: batch.kubernetes.io/job-completion-index
  priority: 0
  queueName: gpus
status:
  conditions:
  - lastTransitionTime: "2027-01-02T13:12:00Z"
    message: 'couldn''t assign flavors to pod set main: insufficient unused quota
      for nvidia.com/gpu in flavor h100, 2 more needed'
    observedGeneration: 1
    reason: Pending
    status: "False"
    type: QuotaReserved
  - lastTransitionTime: "2027-01-02T13:12:00Z"
    message: ""
    observedGeneration: 1
    reason: WaitForStart
    status: "False"
    type: PodsReady
  resourceRequests:
  - name: main
    resources:
      nvidia.com/gpu: "6"
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  creationTimestamp: "2027-01-02T13:12:00Z"
  name: workload-0000040
  namespace: other
  uid: fcb6d5e4-42a3-486f-a186-40ed34a9e6e2
spec:
  active: true
  podSets:
  - count: 2
    name: x47144e008e5dee48
    template:
      metadata: {}
      spec:
        containers:
        - name: container-0
          resources:
            limits:
              nvidia.com/gpu: "8"
    topologyRequest:
      podIndexLabel: batch.kubernetes.io/job-completion-index
  priority: 0
  queueName: gpus
status:
  admission:
    clusterQueue: research
    podSetAssignments:
    - count: 2
      flavors:
        nvidia.com/gpu: h100
      name: x47144e008e5dee48
      resourceUsage:
        nvidia.com/gpu: "16"
  conditions:
  - lastTransitionTime: "2027-01-02T13:12:00Z"
    message: ""
    observedGeneration: 1
    reason: QuotaReserved
    status: "True"
    type: QuotaReserved
  - lastTransitionTime: "2027-01-02T13:12:00Z"
    message: ""
    observedGeneration: 1
    reason: Admitted
    status: "True"
    type: Admitted
  - lastTransitionTime: "2027-01-02T13:12:01Z"
    message: ""
    observedGeneration: 1
    reason: Started
    status: "True"
    type: PodsReady
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  creationTimestamp: "2027-01-02T13:12:00Z"
  generation: 1
  name: gpus
  namespace: ml
  uid: 37b2707f-91ef-4d2d-a193-a69570d9683e
spec:
  clusterQueue: research
  stopPolicy: None
status:
  admittedWorkloads: 0
  conditions:
  - lastTransitionTime: "2027-01-02T13:12:00Z"
    message: Can submit new workloads to localQueue
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Active
  flavorsReservation:
  - name: h100
    resources:
    - name: nvidia.com/gpu
      total: "0"
  flavorsUsage:
  - name: h100
    resources:
    - name: nvidia.com/gpu
      total: "0"
  pendingWorkloads: 1
  reservingWorkloads: 0
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  creationTimestamp: "2027-01-02T13:12:00Z"
  generation: 1
  name: gpus
  namespace: other
  uid: 19fc0cbe-9242-4dfc-a747-c29859e487bd
spec:
  clusterQueue: research
  stopPolicy: None
status:
  admittedWorkloads: 1
  conditions:
  - lastTransitionTime: "2027-01-02T13:12:00Z"
    message: Can submit new workloads to localQueue
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Active
  flavorsReservation:
  - name: h100
    resources:
    - name: nvidia.com/gpu
      total: "16"
  flavorsUsage:
  - name: h100
    resources:
    - name: nvidia.com/gpu
      total: "16"
  pendingWorkloads: 0
  reservingWorkloads: 1
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  creationTimestamp: "2027-01-02T13:12:00Z"
  generation: 1
  name: research
  uid: 69220a20-7c4a-4558-a261-78710fdd4043
spec:
  flavorFungibility:
    whenCanBorrow: MayStopSearch
    whenCanPreempt: TryNextFlavor
  namespaceSelector: {}
  preemption:
    borrowWithinCohort:
      policy: Never
    reclaimWithinCohort: Never
    withinClusterQueue: Never
  queueingStrategy: BestEffortFIFO
  resourceGroups:
  - coveredResources:
    - nvidia.com/gpu
    flavors:
    - name: h100
      resources:
      - name: nvidia.com/gpu
        nominalQuota: "20"
  stopPolicy: None
status:
  admittedWorkloads: 1
  conditions:
  - lastTransitionTime: "2027-01-02T13:12:00Z"
    message: Can admit new workloads
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Active
  flavorsReservation:
  - name: h100
    resources:
    - borrowed: "0"
      name: nvidia.com/gpu
      total: "16"
  flavorsUsage:
  - name: h100
    resources:
    - borrowed: "0"
      name: nvidia.com/gpu
      total: "16"
  pendingWorkloads: 1
  reservingWorkloads: 1
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  creationTimestamp: "2027-01-02T13:12:00Z"
  generation: 1
  name: h100
  uid: ab2e9c9c-7d81-462b-a670-c2d49c9e3ff7
spec:
  nodeLabels:
    pool: h100
