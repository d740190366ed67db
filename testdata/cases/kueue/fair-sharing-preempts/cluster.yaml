apiVersion: willrun.dev/v1alpha1
format: 1
kind: Snapshot
objects: 55
read:
  admissionchecks.kueue.x-k8s.io:
    all: true
  cloudprofiles.core.gardener.cloud:
    all: true
  clusterpolicies.nvidia.com:
    all: true
  clusterqueues.kueue.x-k8s.io:
    all: true
  clustertrainingruntimes.trainer.kubeflow.org:
    all: true
  cohorts.kueue.x-k8s.io:
    all: true
  configmaps:
    all: true
  cronjobs.batch:
    all: true
  customresourcedefinitions.apiextensions.k8s.io:
    all: true
  daemonsets.apps:
    all: true
  deployments.apps:
    all: true
  deviceclasses.resource.k8s.io:
    all: true
  dynamographdeploymentrequests.nvidia.com:
    all: true
  dynamographdeployments.nvidia.com:
    all: true
  gpuclusters.nvidia.com:
    all: true
  jaxjobs.kubeflow.org:
    all: true
  jobs.batch:
    all: true
  jobs.batch.volcano.sh:
    all: true
  jobsets.jobset.x-k8s.io:
    all: true
  leaderworkersets.leaderworkerset.x-k8s.io:
    all: true
  limitranges:
    all: true
  localqueues.kueue.x-k8s.io:
    all: true
  mpijobs.kubeflow.org:
    all: true
  namespacedcloudprofiles.core.gardener.cloud:
    all: true
  namespaces:
    all: true
  nodeclaims.karpenter.sh:
    all: true
  nodepools.karpenter.sh:
    all: true
  nodes:
    all: true
  paddlejobs.kubeflow.org:
    all: true
  persistentvolumeclaims:
    all: true
  persistentvolumes:
    all: true
  pods:
    all: true
  priorityclasses.scheduling.k8s.io:
    all: true
  pytorchjobs.kubeflow.org:
    all: true
  queues.scheduling.volcano.sh:
    all: true
  rayclusters.ray.io:
    all: true
  rayjobs.ray.io:
    all: true
  rayservices.ray.io:
    all: true
  replicasets.apps:
    all: true
  resourceclaims.resource.k8s.io:
    all: true
  resourceclaimtemplates.resource.k8s.io:
    all: true
  resourceflavors.kueue.x-k8s.io:
    all: true
  resourcequotas:
    all: true
  runtimeclasses.node.k8s.io:
    all: true
  secrets:
    all: true
  serviceaccounts:
    all: true
  services:
    all: true
  shoots.core.gardener.cloud:
    all: true
  statefulsets.apps:
    all: true
  storageclasses.storage.k8s.io:
    all: true
  tfjobs.kubeflow.org:
    all: true
  topologies.kueue.x-k8s.io:
    all: true
  trainingruntimes.trainer.kubeflow.org:
    all: true
  trainjobs.trainer.kubeflow.org:
    all: true
  workers.extensions.gardener.cloud:
    all: true
  workloadpriorityclasses.kueue.x-k8s.io:
    all: true
  workloads.kueue.x-k8s.io:
    all: true
  xgboostjobs.kubeflow.org:
    all: true
taken: "2027-01-02T16:48:07Z"
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kueue.x-k8s.io/workload: job-hog-1-c97d2
  creationTimestamp: "2027-01-02T16:48:01Z"
  generation: 1
  labels:
    batch.kubernetes.io/controller-uid: a16d6d53-9090-4e7f-b566-ebaed6463673
    batch.kubernetes.io/job-name: hog-1
    controller-uid: a16d6d53-9090-4e7f-b566-ebaed6463673
    job-name: hog-1
    kueue.x-k8s.io/cluster-queue-name: ml
    kueue.x-k8s.io/local-queue-name: h100
    kueue.x-k8s.io/podset: main
    topology.kubernetes.io/zone: b
  name: hog-1-4qhpf
  namespace: ml
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: hog-1
    uid: a16d6d53-9090-4e7f-b566-ebaed6463673
  uid: e8a94bc8-cedb-432a-80a6-799622c70914
spec:
  containers:
  - name: t
    resources:
      limits:
        nvidia.com/gpu: "4"
      requests:
        nvidia.com/gpu: "4"
  nodeName: h100-a
  priority: 0
status:
  phase: Running
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kueue.x-k8s.io/workload: job-hog-2-fc038
  creationTimestamp: "2027-01-02T16:48:01Z"
  generation: 1
  labels:
    batch.kubernetes.io/controller-uid: 1114f673-26f7-401d-abb6-2885aa107061
    batch.kubernetes.io/job-name: hog-2
    controller-uid: 1114f673-26f7-401d-abb6-2885aa107061
    job-name: hog-2
    kueue.x-k8s.io/cluster-queue-name: ml
    kueue.x-k8s.io/local-queue-name: h100
    kueue.x-k8s.io/podset: main
    topology.kubernetes.io/zone: b
  name: hog-2-wlj9x
  namespace: ml
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: hog-2
    uid: 1114f673-26f7-401d-abb6-2885aa107061
  uid: e3319db7-3b64-47d1-b03c-5f41799263ee
spec:
  containers:
  - name: t
    resources:
      limits:
        nvidia.com/gpu: "4"
      requests:
        nvidia.com/gpu: "4"
  nodeName: h100-a
  priority: 0
status:
  phase: Running
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kueue.x-k8s.io/workload: job-hog-3-537ed
  creationTimestamp: "2027-01-02T16:48:01Z"
  generation: 1
  labels:
    batch.kubernetes.io/controller-uid: 83b6f735-59d5-43ac-8ae3-8543672b77f8
    batch.kubernetes.io/job-name: hog-3
    controller-uid: 83b6f735-59d5-43ac-8ae3-8543672b77f8
    job-name: hog-3
    kueue.x-k8s.io/cluster-queue-name: ml
    kueue.x-k8s.io/local-queue-name: h100
    kueue.x-k8s.io/podset: main
    topology.kubernetes.io/zone: b
  name: hog-3-bblh9
  namespace: ml
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: hog-3
    uid: 83b6f735-59d5-43ac-8ae3-8543672b77f8
  uid: 762e4ece-7b0a-4790-90f0-1046ee9afe68
spec:
  containers:
  - name: t
    resources:
      limits:
        nvidia.com/gpu: "4"
      requests:
        nvidia.com/gpu: "4"
  nodeName: h100-b
  priority: 0
status:
  phase: Running
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kueue.x-k8s.io/workload: job-hog-4-c99a2
  creationTimestamp: "2027-01-02T16:48:01Z"
  generation: 1
  labels:
    batch.kubernetes.io/controller-uid: beb14f1b-ba49-46c6-a2d9-dfa9dc581083
    batch.kubernetes.io/job-name: hog-4
    controller-uid: beb14f1b-ba49-46c6-a2d9-dfa9dc581083
    job-name: hog-4
    kueue.x-k8s.io/cluster-queue-name: ml
    kueue.x-k8s.io/local-queue-name: h100
    kueue.x-k8s.io/podset: main
    topology.kubernetes.io/zone: b
  name: hog-4-qnqxv
  namespace: ml
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: hog-4
    uid: beb14f1b-ba49-46c6-a2d9-dfa9dc581083
  uid: 19bcea59-d53e-4e69-9359-752407aa3d6b
spec:
  containers:
  - name: t
    resources:
      limits:
        nvidia.com/gpu: "4"
      requests:
        nvidia.com/gpu: "4"
  nodeName: h100-b
  priority: 0
status:
  phase: Running
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2027-01-02T16:48:00Z"
  generation: 2
  labels:
    kueue.x-k8s.io/queue-name: h100
  name: hog-1
  namespace: ml
  uid: a16d6d53-9090-4e7f-b566-ebaed6463673
spec:
  backoffLimit: 6
  completionMode: NonIndexed
  completions: 1
  manualSelector: false
  parallelism: 1
  podReplacementPolicy: TerminatingOrFailed
  selector:
    matchLabels:
      batch.kubernetes.io/controller-uid: a16d6d53-9090-4e7f-b566-ebaed6463673
  suspend: false
  template:
    metadata:
      annotations:
        kueue.x-k8s.io/workload: job-hog-1-c97d2
      labels:
        batch.kubernetes.io/controller-uid: a16d6d53-9090-4e7f-b566-ebaed6463673
        batch.kubernetes.io/job-name: hog-1
        controller-uid: a16d6d53-9090-4e7f-b566-ebaed6463673
        job-name: hog-1
        kueue.x-k8s.io/cluster-queue-name: ml
        kueue.x-k8s.io/local-queue-name: h100
        kueue.x-k8s.io/podset: main
    spec:
      containers:
      - image: example.com/t:1
        imagePullPolicy: IfNotPresent
        name: t
        resources:
          limits:
            nvidia.com/gpu: "4"
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      nodeSelector:
        pool: h100
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status:
  active: 1
  conditions:
  - lastProbeTime: "2027-01-02T16:48:01Z"
    lastTransitionTime: "2027-01-02T16:48:01Z"
    reason: JobResumed
    status: "False"
    type: Suspended
  ready: 1
  startTime: "2027-01-02T16:48:01Z"
  terminating: 0
  uncountedTerminatedPods: {}
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2027-01-02T16:48:00Z"
  generation: 2
  labels:
    kueue.x-k8s.io/queue-name: h100
  name: hog-2
  namespace: ml
  uid: 1114f673-26f7-401d-abb6-2885aa107061
spec:
  backoffLimit: 6
  completionMode: NonIndexed
  completions: 1
  manualSelector: false
  parallelism: 1
  podReplacementPolicy: TerminatingOrFailed
  selector:
    matchLabels:
      batch.kubernetes.io/controller-uid: 1114f673-26f7-401d-abb6-2885aa107061
  suspend: false
  template:
    metadata:
      annotations:
        kueue.x-k8s.io/workload: job-hog-2-fc038
      labels:
        batch.kubernetes.io/controller-uid: 1114f673-26f7-401d-abb6-2885aa107061
        batch.kubernetes.io/job-name: hog-2
        controller-uid: 1114f673-26f7-401d-abb6-2885aa107061
        job-name: hog-2
        kueue.x-k8s.io/cluster-queue-name: ml
        kueue.x-k8s.io/local-queue-name: h100
        kueue.x-k8s.io/podset: main
    spec:
      containers:
      - image: example.com/t:1
        imagePullPolicy: IfNotPresent
        name: t
        resources:
          limits:
            nvidia.com/gpu: "4"
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      nodeSelector:
        pool: h100
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status:
  active: 1
  conditions:
  - lastProbeTime: "2027-01-02T16:48:01Z"
    lastTransitionTime: "2027-01-02T16:48:01Z"
    reason: JobResumed
    status: "False"
    type: Suspended
  ready: 1
  startTime: "2027-01-02T16:48:01Z"
  terminating: 0
  uncountedTerminatedPods: {}
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2027-01-02T16:48:00Z"
  generation: 2
  labels:
    kueue.x-k8s.io/queue-name: h100
  name: hog-3
  namespace: ml
  uid: 83b6f735-59d5-43ac-8ae3-8543672b77f8
spec:
  backoffLimit: 6
  completionMode: NonIndexed
  completions: 1
  manualSelector: false
  parallelism: 1
  podReplacementPolicy: TerminatingOrFailed
  selector:
    matchLabels:
      batch.kubernetes.io/controller-uid: 83b6f735-59d5-43ac-8ae3-8543672b77f8
  suspend: false
  template:
    metadata:
      annotations:
        kueue.x-k8s.io/workload: job-hog-3-537ed
      labels:
        batch.kubernetes.io/controller-uid: 83b6f735-59d5-43ac-8ae3-8543672b77f8
        batch.kubernetes.io/job-name: hog-3
        controller-uid: 83b6f735-59d5-43ac-8ae3-8543672b77f8
        job-name: hog-3
        kueue.x-k8s.io/cluster-queue-name: ml
        kueue.x-k8s.io/local-queue-name: h100
        kueue.x-k8s.io/podset: main
    spec:
      containers:
      - image: example.com/t:1
        imagePullPolicy: IfNotPresent
        name: t
        resources:
          limits:
            nvidia.com/gpu: "4"
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      nodeSelector:
        pool: h100
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status:
  active: 1
  conditions:
  - lastProbeTime: "2027-01-02T16:48:01Z"
    lastTransitionTime: "2027-01-02T16:48:01Z"
    reason: JobResumed
    status: "False"
    type: Suspended
  ready: 1
  startTime: "2027-01-02T16:48:01Z"
  terminating: 0
  uncountedTerminatedPods: {}
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2027-01-02T16:48:00Z"
  generation: 2
  labels:
    kueue.x-k8s.io/queue-name: h100
  name: hog-4
  namespace: ml
  uid: beb14f1b-ba49-46c6-a2d9-dfa9dc581083
spec:
  backoffLimit: 6
  completionMode: NonIndexed
  completions: 1
  manualSelector: false
  parallelism: 1
  podReplacementPolicy: TerminatingOrFailed
  selector:
    matchLabels:
      batch.kubernetes.io/controller-uid: beb14f1b-ba49-46c6-a2d9-dfa9dc581083
  suspend: false
  template:
    metadata:
      annotations:
        kueue.x-k8s.io/workload: job-hog-4-c99a2
      labels:
        batch.kubernetes.io/controller-uid: beb14f1b-ba49-46c6-a2d9-dfa9dc581083
        batch.kubernetes.io/job-name: hog-4
        controller-uid: beb14f1b-ba49-46c6-a2d9-dfa9dc581083
        job-name: hog-4
        kueue.x-k8s.io/cluster-queue-name: ml
        kueue.x-k8s.io/local-queue-name: h100
        kueue.x-k8s.io/podset: main
    spec:
      containers:
      - image: example.com/t:1
        imagePullPolicy: IfNotPresent
        name: t
        resources:
          limits:
            nvidia.com/gpu: "4"
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      nodeSelector:
        pool: h100
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status:
  active: 1
  conditions:
  - lastProbeTime: "2027-01-02T16:48:01Z"
    lastTransitionTime: "2027-01-02T16:48:01Z"
    reason: JobResumed
    status: "False"
    type: Suspended
  ready: 1
  startTime: "2027-01-02T16:48:01Z"
  terminating: 0
  uncountedTerminatedPods: {}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  creationTimestamp: "2027-01-02T16:42:30Z"
  generation: 1
  labels:
    app.kubernetes.io/name: willrun
    app.kubernetes.io/version: 0.1.0
  name: willrun-manager
  namespace: willrun-system
  uid: 233850ad-8648-48ae-be28-5c292e421f7d
spec:
  progressDeadlineSeconds: 600
  replicas: 0
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app.kubernetes.io/component: manager
      app.kubernetes.io/name: willrun
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      labels:
        app.kubernetes.io/component: manager
        app.kubernetes.io/name: willrun
    spec:
      containers:
      - env:
        - name: GOMEMLIMIT
          valueFrom:
            resourceFieldRef:
              divisor: "0"
              resource: limits.memory
        image: willrun:0.1.0
        imagePullPolicy: IfNotPresent
        name: manager
        ports:
        - containerPort: 9443
          name: webhook
          protocol: TCP
        - containerPort: 8080
          name: metrics
          protocol: TCP
        - containerPort: 8081
          name: probes
          protocol: TCP
        resources:
          limits:
            memory: 1Gi
          requests:
            cpu: 100m
            memory: 256Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: willrun-manager
      terminationGracePeriodSeconds: 30
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            app.kubernetes.io/component: manager
            app.kubernetes.io/name: willrun
        maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
status:
  conditions:
  - lastTransitionTime: "2027-01-02T16:42:30Z"
    lastUpdateTime: "2027-01-02T16:42:30Z"
    reason: MinimumReplicasAvailable
    status: "True"
    type: Available
  - lastTransitionTime: "2027-01-02T16:42:30Z"
    lastUpdateTime: "2027-01-02T16:42:30Z"
    reason: NewReplicaSetAvailable
    status: "True"
    type: Progressing
  observedGeneration: 1
  terminatingReplicas: 0
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2027-01-02T16:42:30Z"
  labels:
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: h100-a
    kubernetes.io/os: linux
    pool: h100
    topology.kubernetes.io/zone: b
  name: h100-a
  uid: 253c04ba-0116-4d11-82eb-9ca51c854386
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
  creationTimestamp: "2027-01-02T16:42:30Z"
  labels:
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: h100-b
    kubernetes.io/os: linux
    pool: h100
    topology.kubernetes.io/zone: b
  name: h100-b
  uid: c53e0b83-203f-41ff-944a-dffb7f96c7ae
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
  creationTimestamp: "2027-01-02T16:42:30Z"
  labels:
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: l4-a
    kubernetes.io/os: linux
    pool: l4
    topology.kubernetes.io/zone: a
  name: l4-a
  uid: 2d36fc30-10f1-48d1-ac0e-71d3ecfe0ecc
spec: {}
status:
  allocatable:
    cpu: "64"
    memory: 512Gi
    nvidia.com/gpu: "4"
    pods: "110"
  capacity:
    cpu: "64"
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
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T16:42:05Z"
  labels:
    kubernetes.io/metadata.name: default
  name: default
  uid: ee5b24ce-1f1f-4767-bb8e-0701d3775a17
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T16:42:05Z"
  labels:
    kubernetes.io/metadata.name: kube-node-lease
  name: kube-node-lease
  uid: 93fe0010-d16b-4698-88e5-01e845d0b21e
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T16:42:05Z"
  labels:
    kubernetes.io/metadata.name: kube-public
  name: kube-public
  uid: 399aab5f-e62f-473b-80da-71d8aba98ccb
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T16:42:05Z"
  labels:
    kubernetes.io/metadata.name: kube-system
  name: kube-system
  uid: d026ee88-1f9b-44a0-bbb7-69de017d33a0
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T16:42:07Z"
  labels:
    kubernetes.io/metadata.name: kueue-system
  name: kueue-system
  uid: 5bf24849-a5ff-4f04-9364-f5225a2f8234
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T16:43:39Z"
  labels:
    kubernetes.io/metadata.name: ml
  name: ml
  uid: 2375e06a-64cf-45e3-aaaf-ada447bb8ee8
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T16:43:40Z"
  labels:
    kubernetes.io/metadata.name: prod
  name: prod
  uid: e1605142-9b88-4c0d-a1d2-5e4fcffafa58
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T16:43:40Z"
  labels:
    kubernetes.io/metadata.name: team-b
  name: team-b
  uid: d391561f-cbc4-4304-8140-d8df7c4ab805
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T16:42:30Z"
  labels:
    app.kubernetes.io/name: willrun
    app.kubernetes.io/version: 0.1.0
    kubernetes.io/metadata.name: willrun-system
    pod-security.kubernetes.io/enforce: restricted
  name: willrun-system
  uid: dd110a62-d297-4665-a3ec-4fddd90d37a6
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  creationTimestamp: "2027-01-02T16:45:03Z"
  name: data
  namespace: ml
  uid: 7ecff63f-5593-48a8-a1cb-b43d35a0fb04
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 1Gi
  storageClassName: zone-a
  volumeMode: Filesystem
status:
  phase: Pending
---
apiVersion: v1
data:
  client-ca-file: ""
kind: ConfigMap
metadata:
  creationTimestamp: "2027-01-02T16:42:05Z"
  name: extension-apiserver-authentication
  namespace: kube-system
  uid: b70f8ae7-0e44-47f4-b840-39dcbb26399e
---
apiVersion: v1
data:
  since: ""
kind: ConfigMap
metadata:
  creationTimestamp: "2027-01-02T16:42:05Z"
  name: kube-apiserver-legacy-service-account-token-tracking
  namespace: kube-system
  uid: 198a994b-9856-4abc-b1c6-ad8499545cac
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    willrun.dev/metadata-only: "true"
  name: kueue-webhook-server-cert
  namespace: kueue-system
---
apiVersion: v1
kind: Secret
metadata:
  annotations:
    willrun.dev/metadata-only: "true"
  labels:
    app.kubernetes.io/name: willrun
    app.kubernetes.io/version: 0.1.0
  name: willrun-webhook
  namespace: willrun-system
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2027-01-02T16:42:06Z"
  labels:
    component: apiserver
    provider: kubernetes
  name: kubernetes
  namespace: default
  uid: b8359040-8c23-4b44-8462-68c9306665ab
spec:
  clusterIP: 10.0.0.1
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: https
    port: 443
    protocol: TCP
    targetPort: 43573
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2027-01-02T16:42:30Z"
  labels:
    app.kubernetes.io/name: willrun
    app.kubernetes.io/version: 0.1.0
  name: willrun
  namespace: willrun-system
  uid: 47c8ef15-7a4d-49bf-a936-7b813730c5f4
spec:
  clusterIP: 10.0.20.179
  internalTrafficPolicy: Cluster
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - name: webhook
    port: 443
    protocol: TCP
    targetPort: webhook
  - name: metrics
    port: 8080
    protocol: TCP
    targetPort: metrics
  selector:
    app.kubernetes.io/component: manager
    app.kubernetes.io/name: willrun
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  creationTimestamp: "2027-01-02T16:42:06Z"
  name: default
  namespace: default
  uid: 0231a612-3a65-4b3c-b039-44ed8cfc8f39
---
apiVersion: v1
kind: ServiceAccount
metadata:
  creationTimestamp: "2027-01-02T16:42:07Z"
  name: default
  namespace: kueue-system
  uid: 1c40ed67-ef95-41dc-9147-54ea38f159d7
---
apiVersion: v1
kind: ServiceAccount
metadata:
  creationTimestamp: "2027-01-02T16:43:39Z"
  name: default
  namespace: ml
  uid: 0cb15393-3a7f-4650-82e7-7ec3fd8d89cb
---
apiVersion: v1
kind: ServiceAccount
metadata:
  creationTimestamp: "2027-01-02T16:43:40Z"
  name: default
  namespace: prod
  uid: c7487d93-82e9-44e1-9bc6-a99f9d54e14c
---
apiVersion: v1
kind: ServiceAccount
metadata:
  creationTimestamp: "2027-01-02T16:43:40Z"
  name: default
  namespace: team-b
  uid: 24a866d6-b578-4b71-bf27-13dce0bfb441
---
apiVersion: v1
kind: ServiceAccount
metadata:
  creationTimestamp: "2027-01-02T16:42:30Z"
  name: default
  namespace: willrun-system
  uid: e81a06f8-56d6-4f14-9f8b-e491ac073e29
---
apiVersion: v1
kind: ServiceAccount
metadata:
  creationTimestamp: "2027-01-02T16:42:30Z"
  labels:
    app.kubernetes.io/name: willrun
    app.kubernetes.io/version: 0.1.0
  name: willrun-manager
  namespace: willrun-system
  uid: 3bf33ff1-d7e6-4127-9ee7-49225d6d34a6
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  creationTimestamp: "2027-01-02T16:42:06Z"
  generation: 1
  name: system-cluster-critical
  uid: 662bccb9-bebb-47d4-8145-c76b54c25641
preemptionPolicy: PreemptLowerPriority
value: 2000000000
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  creationTimestamp: "2027-01-02T16:42:05Z"
  generation: 1
  name: system-node-critical
  uid: 7c3cbe0f-485c-4df8-afa1-e54753152b2b
preemptionPolicy: PreemptLowerPriority
value: 2000001000
---
allowedTopologies:
- matchLabelExpressions:
  - key: topology.kubernetes.io/zone
    values:
    - a
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  creationTimestamp: "2027-01-02T16:45:02Z"
  name: zone-a
  uid: de6eab31-66e3-49d9-9b33-679f19a19cb0
provisioner: ebs.csi.aws.com
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  creationTimestamp: "2027-01-02T16:48:00Z"
  generation: 1
  labels:
    kueue.x-k8s.io/job-uid: a16d6d53-9090-4e7f-b566-ebaed6463673
  name: job-hog-1-c97d2
  namespace: ml
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: hog-1
    uid: a16d6d53-9090-4e7f-b566-ebaed6463673
  uid: 4a8120ca-dd6d-43b4-829f-38111b68331c
spec:
  active: true
  podSets:
  - count: 1
    name: main
    template:
      metadata:
        labels:
          batch.kubernetes.io/job-name: hog-1
      spec:
        containers:
        - image: example.com/t:1
          imagePullPolicy: IfNotPresent
          name: t
          resources:
            limits:
              nvidia.com/gpu: "4"
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
    topologyRequest:
      podIndexLabel: batch.kubernetes.io/job-completion-index
  priority: 0
  queueName: h100
status:
  admission:
    clusterQueue: ml
    podSetAssignments:
    - count: 1
      flavors:
        nvidia.com/gpu: h100
      name: main
      resourceUsage:
        nvidia.com/gpu: "4"
  conditions:
  - lastTransitionTime: "2027-01-02T16:48:00Z"
    message: Quota reserved in ClusterQueue ml
    observedGeneration: 1
    reason: QuotaReserved
    status: "True"
    type: QuotaReserved
  - lastTransitionTime: "2027-01-02T16:48:00Z"
    message: ""
    observedGeneration: 1
    reason: Admitted
    status: "True"
    type: Admitted
  - lastTransitionTime: "2027-01-02T16:48:01Z"
    message: ""
    observedGeneration: 1
    reason: Started
    status: "True"
    type: PodsReady
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  creationTimestamp: "2027-01-02T16:48:00Z"
  generation: 1
  labels:
    kueue.x-k8s.io/job-uid: 1114f673-26f7-401d-abb6-2885aa107061
  name: job-hog-2-fc038
  namespace: ml
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: hog-2
    uid: 1114f673-26f7-401d-abb6-2885aa107061
  uid: a68c4bde-903e-44c6-83e4-7bb0976a349b
spec:
  active: true
  podSets:
  - count: 1
    name: main
    template:
      metadata:
        labels:
          batch.kubernetes.io/job-name: hog-2
      spec:
        containers:
        - image: example.com/t:1
          imagePullPolicy: IfNotPresent
          name: t
          resources:
            limits:
              nvidia.com/gpu: "4"
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
    topologyRequest:
      podIndexLabel: batch.kubernetes.io/job-completion-index
  priority: 0
  queueName: h100
status:
  admission:
    clusterQueue: ml
    podSetAssignments:
    - count: 1
      flavors:
        nvidia.com/gpu: h100
      name: main
      resourceUsage:
        nvidia.com/gpu: "4"
  conditions:
  - lastTransitionTime: "2027-01-02T16:48:00Z"
    message: Quota reserved in ClusterQueue ml
    observedGeneration: 1
    reason: QuotaReserved
    status: "True"
    type: QuotaReserved
  - lastTransitionTime: "2027-01-02T16:48:00Z"
    message: ""
    observedGeneration: 1
    reason: Admitted
    status: "True"
    type: Admitted
  - lastTransitionTime: "2027-01-02T16:48:01Z"
    message: ""
    observedGeneration: 1
    reason: Started
    status: "True"
    type: PodsReady
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  creationTimestamp: "2027-01-02T16:48:00Z"
  generation: 1
  labels:
    kueue.x-k8s.io/job-uid: 83b6f735-59d5-43ac-8ae3-8543672b77f8
  name: job-hog-3-537ed
  namespace: ml
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: hog-3
    uid: 83b6f735-59d5-43ac-8ae3-8543672b77f8
  uid: 4be5d21b-626d-4133-8586-7badaf51f548
spec:
  active: true
  podSets:
  - count: 1
    name: main
    template:
      metadata:
        labels:
          batch.kubernetes.io/job-name: hog-3
      spec:
        containers:
        - image: example.com/t:1
          imagePullPolicy: IfNotPresent
          name: t
          resources:
            limits:
              nvidia.com/gpu: "4"
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
    topologyRequest:
      podIndexLabel: batch.kubernetes.io/job-completion-index
  priority: 0
  queueName: h100
status:
  admission:
    clusterQueue: ml
    podSetAssignments:
    - count: 1
      flavors:
        nvidia.com/gpu: h100
      name: main
      resourceUsage:
        nvidia.com/gpu: "4"
  conditions:
  - lastTransitionTime: "2027-01-02T16:48:00Z"
    message: Quota reserved in ClusterQueue ml
    observedGeneration: 1
    reason: QuotaReserved
    status: "True"
    type: QuotaReserved
  - lastTransitionTime: "2027-01-02T16:48:00Z"
    message: ""
    observedGeneration: 1
    reason: Admitted
    status: "True"
    type: Admitted
  - lastTransitionTime: "2027-01-02T16:48:03Z"
    message: ""
    observedGeneration: 1
    reason: Started
    status: "True"
    type: PodsReady
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata:
  creationTimestamp: "2027-01-02T16:48:00Z"
  generation: 1
  labels:
    kueue.x-k8s.io/job-uid: beb14f1b-ba49-46c6-a2d9-dfa9dc581083
  name: job-hog-4-c99a2
  namespace: ml
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: hog-4
    uid: beb14f1b-ba49-46c6-a2d9-dfa9dc581083
  uid: da450cd0-4282-4c45-9253-fb9fc88e92be
spec:
  active: true
  podSets:
  - count: 1
    name: main
    template:
      metadata:
        labels:
          batch.kubernetes.io/job-name: hog-4
      spec:
        containers:
        - image: example.com/t:1
          imagePullPolicy: IfNotPresent
          name: t
          resources:
            limits:
              nvidia.com/gpu: "4"
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
    topologyRequest:
      podIndexLabel: batch.kubernetes.io/job-completion-index
  priority: 0
  queueName: h100
status:
  admission:
    clusterQueue: ml
    podSetAssignments:
    - count: 1
      flavors:
        nvidia.com/gpu: h100
      name: main
      resourceUsage:
        nvidia.com/gpu: "4"
  conditions:
  - lastTransitionTime: "2027-01-02T16:48:01Z"
    message: Quota reserved in ClusterQueue ml
    observedGeneration: 1
    reason: QuotaReserved
    status: "True"
    type: QuotaReserved
  - lastTransitionTime: "2027-01-02T16:48:01Z"
    message: ""
    observedGeneration: 1
    reason: Admitted
    status: "True"
    type: Admitted
  - lastTransitionTime: "2027-01-02T16:48:03Z"
    message: ""
    observedGeneration: 1
    reason: Started
    status: "True"
    type: PodsReady
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  creationTimestamp: "2027-01-02T16:42:30Z"
  generation: 1
  name: gpus
  namespace: default
  uid: b085eea4-43c5-4e0f-a532-9b8cc6cc3483
spec:
  clusterQueue: gpus
  stopPolicy: None
status:
  admittedWorkloads: 0
  conditions:
  - lastTransitionTime: "2027-01-02T16:42:32Z"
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
  - name: l4
    resources:
    - name: nvidia.com/gpu
      total: "0"
  flavorsUsage:
  - name: h100
    resources:
    - name: nvidia.com/gpu
      total: "0"
  - name: l4
    resources:
    - name: nvidia.com/gpu
      total: "0"
  pendingWorkloads: 0
  reservingWorkloads: 0
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  creationTimestamp: "2027-01-02T16:45:14Z"
  generation: 1
  name: dev
  namespace: ml
  uid: 8f6528d4-00fd-404e-bbe3-f3b7cc0c494b
spec:
  clusterQueue: dev
  stopPolicy: None
status:
  admittedWorkloads: 0
  conditions:
  - lastTransitionTime: "2027-01-02T16:45:14Z"
    message: Can submit new workloads to localQueue
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Active
  flavorsReservation:
  - name: l4
    resources:
    - name: nvidia.com/gpu
      total: "0"
  flavorsUsage:
  - name: l4
    resources:
    - name: nvidia.com/gpu
      total: "0"
  pendingWorkloads: 0
  reservingWorkloads: 0
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  creationTimestamp: "2027-01-02T16:45:14Z"
  generation: 1
  name: h100
  namespace: ml
  uid: 2b89a23c-4591-469c-af1a-d80452032575
spec:
  clusterQueue: ml
  stopPolicy: None
status:
  admittedWorkloads: 4
  conditions:
  - lastTransitionTime: "2027-01-02T16:45:14Z"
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
  reservingWorkloads: 4
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  creationTimestamp: "2027-01-02T16:45:14Z"
  generation: 1
  name: h100
  namespace: team-b
  uid: 33773a17-86cf-4d14-8093-07920a998994
spec:
  clusterQueue: team-b
  stopPolicy: None
status:
  admittedWorkloads: 0
  conditions:
  - lastTransitionTime: "2027-01-02T16:45:14Z"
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
  pendingWorkloads: 0
  reservingWorkloads: 0
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  creationTimestamp: "2027-01-02T16:45:14Z"
  generation: 2
  name: dev
  uid: ebe747aa-24cb-478e-b533-ab1231b99231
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
    - name: l4
      resources:
      - name: nvidia.com/gpu
        nominalQuota: "4"
  stopPolicy: None
status:
  admittedWorkloads: 0
  conditions:
  - lastTransitionTime: "2027-01-02T16:45:14Z"
    message: Can admit new workloads
    observedGeneration: 2
    reason: Ready
    status: "True"
    type: Active
  fairSharing:
    weightedShare: 0
  flavorsReservation:
  - name: l4
    resources:
    - borrowed: "0"
      name: nvidia.com/gpu
      total: "0"
  flavorsUsage:
  - name: l4
    resources:
    - borrowed: "0"
      name: nvidia.com/gpu
      total: "0"
  pendingWorkloads: 0
  reservingWorkloads: 0
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  creationTimestamp: "2027-01-02T16:42:30Z"
  generation: 1
  name: gpus
  uid: 8329761d-0127-4e73-8e06-6521febee1ed
spec:
  admissionChecksStrategy:
    admissionChecks:
    - name: willrun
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
        nominalQuota: "64"
    - name: l4
      resources:
      - name: nvidia.com/gpu
        nominalQuota: "4"
  stopPolicy: None
status:
  admittedWorkloads: 0
  conditions:
  - lastTransitionTime: "2027-01-02T16:42:32Z"
    message: Can admit new workloads
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Active
  fairSharing:
    weightedShare: 0
  flavorsReservation:
  - name: h100
    resources:
    - borrowed: "0"
      name: nvidia.com/gpu
      total: "0"
  - name: l4
    resources:
    - borrowed: "0"
      name: nvidia.com/gpu
      total: "0"
  flavorsUsage:
  - name: h100
    resources:
    - borrowed: "0"
      name: nvidia.com/gpu
      total: "0"
  - name: l4
    resources:
    - borrowed: "0"
      name: nvidia.com/gpu
      total: "0"
  pendingWorkloads: 0
  reservingWorkloads: 0
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  creationTimestamp: "2027-01-02T16:45:14Z"
  generation: 2
  name: ml
  uid: eda8d16d-3d48-454c-82b6-779c0d95403a
spec:
  cohortName: org
  flavorFungibility:
    whenCanBorrow: MayStopSearch
    whenCanPreempt: TryNextFlavor
  namespaceSelector: {}
  preemption:
    borrowWithinCohort:
      policy: Never
    reclaimWithinCohort: Any
    withinClusterQueue: LowerPriority
  queueingStrategy: BestEffortFIFO
  resourceGroups:
  - coveredResources:
    - nvidia.com/gpu
    flavors:
    - name: h100
      resources:
      - name: nvidia.com/gpu
        nominalQuota: "0"
  stopPolicy: None
status:
  admittedWorkloads: 4
  conditions:
  - lastTransitionTime: "2027-01-02T16:45:14Z"
    message: Can admit new workloads
    observedGeneration: 2
    reason: Ready
    status: "True"
    type: Active
  fairSharing:
    weightedShare: 1000
  flavorsReservation:
  - name: h100
    resources:
    - borrowed: "16"
      name: nvidia.com/gpu
      total: "16"
  flavorsUsage:
  - name: h100
    resources:
    - borrowed: "16"
      name: nvidia.com/gpu
      total: "16"
  pendingWorkloads: 0
  reservingWorkloads: 4
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata:
  creationTimestamp: "2027-01-02T16:45:14Z"
  generation: 2
  name: team-b
  uid: 1d982922-a05e-495b-ae78-cb4b1c035e48
spec:
  cohortName: org
  flavorFungibility:
    whenCanBorrow: MayStopSearch
    whenCanPreempt: TryNextFlavor
  namespaceSelector: {}
  preemption:
    borrowWithinCohort:
      policy: Never
    reclaimWithinCohort: Any
    withinClusterQueue: Never
  queueingStrategy: BestEffortFIFO
  resourceGroups:
  - coveredResources:
    - nvidia.com/gpu
    flavors:
    - name: h100
      resources:
      - name: nvidia.com/gpu
        nominalQuota: "0"
  stopPolicy: None
status:
  admittedWorkloads: 0
  conditions:
  - lastTransitionTime: "2027-01-02T16:45:14Z"
    message: Can admit new workloads
    observedGeneration: 2
    reason: Ready
    status: "True"
    type: Active
  fairSharing:
    weightedShare: 0
  flavorsReservation:
  - name: h100
    resources:
    - borrowed: "0"
      name: nvidia.com/gpu
      total: "0"
  flavorsUsage:
  - name: h100
    resources:
    - borrowed: "0"
      name: nvidia.com/gpu
      total: "0"
  pendingWorkloads: 0
  reservingWorkloads: 0
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata:
  creationTimestamp: "2027-01-02T16:42:30Z"
  generation: 1
  name: willrun
  uid: f61be1ae-c3be-409e-acb4-c9a744757633
spec:
  controllerName: willrun.dev/preflight
status:
  conditions:
  - lastTransitionTime: "2027-01-02T16:42:31Z"
    message: willrun-manager answers this check
    observedGeneration: 1
    reason: Active
    status: "True"
    type: Active
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata:
  creationTimestamp: "2027-01-02T16:47:57Z"
  generation: 1
  name: org
  uid: 81d12cee-85a7-440c-9067-77355c839620
spec:
  resourceGroups:
  - coveredResources:
    - nvidia.com/gpu
    flavors:
    - name: h100
      resources:
      - name: nvidia.com/gpu
        nominalQuota: "16"
status:
  fairSharing:
    weightedShare: 0
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  creationTimestamp: "2027-01-02T16:42:30Z"
  generation: 1
  name: h100
  uid: bb350fe1-0219-4d14-aeea-c8f670dcb1e1
spec:
  nodeLabels:
    pool: h100
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata:
  creationTimestamp: "2027-01-02T16:42:30Z"
  generation: 1
  name: l4
  uid: 15e4eb1c-029f-4018-9f2d-775ce7291450
spec:
  nodeLabels:
    pool: l4
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata:
  creationTimestamp: "2027-01-02T16:45:14Z"
  generation: 1
  name: high
  uid: 4f414bcf-899e-42f5-bd97-f0957f631c7a
value: 1000
