apiVersion: willrun.dev/v1alpha1
format: 2
kind: Snapshot
objects: 20
read:
  admissionchecks.kueue.x-k8s.io:
    all: true
  aksnodeclasses.karpenter.azure.com:
    all: true
  cloudprofiles.core.gardener.cloud:
    all: true
  clusterautoscalers.autoscaling.openshift.io:
    all: true
  clusterpolicies.nvidia.com:
    all: true
  clusterqueues.kueue.x-k8s.io:
    all: true
  clusterservingruntimes.serving.kserve.io:
    all: true
  clustertrainingruntimes.trainer.kubeflow.org:
    all: true
  cohorts.kueue.x-k8s.io:
    all: true
  computeclasses.cloud.google.com:
    all: true
  configmaps:
    all: true
  cronjobs.batch:
    all: true
  csidrivers.storage.k8s.io:
    all: true
  csinodes.storage.k8s.io:
    all: true
  csistoragecapacities.storage.k8s.io:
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
  ec2nodeclasses.karpenter.k8s.aws:
    all: true
  elasticquotas.scheduling.x-k8s.io:
    all: true
  gpuclusters.nvidia.com:
    all: true
  hypernodes.topology.volcano.sh:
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
  machineautoscalers.autoscaling.openshift.io:
    all: true
  machinedeployments.cluster.x-k8s.io:
    all: true
  machinesets.machine.openshift.io:
    all: true
  mpijobs.kubeflow.org:
    all: true
  mutatingadmissionpolicies.admissionregistration.k8s.io:
    all: true
  mutatingadmissionpolicybindings.admissionregistration.k8s.io:
    all: true
  mutatingwebhookconfigurations.admissionregistration.k8s.io:
    all: true
  namespacedcloudprofiles.core.gardener.cloud:
    all: true
  namespaces:
    all: true
  nodeclaims.karpenter.sh:
    all: true
  nodeclasses.eks.amazonaws.com:
    all: true
  nodeoverlays.karpenter.sh:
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
  podgroups.scheduling.run.ai:
    all: true
  podgroups.scheduling.volcano.sh:
    all: true
  podgroups.scheduling.x-k8s.io:
    all: true
  pods:
    all: true
  policies.willrun.dev:
    all: true
  priorityclasses.scheduling.k8s.io:
    all: true
  provisioningrequestconfigs.kueue.x-k8s.io:
    all: true
  provisioningrequests.autoscaling.x-k8s.io:
    all: true
  pytorchjobs.kubeflow.org:
    all: true
  queues.scheduling.run.ai:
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
  resourceslices.resource.k8s.io:
    all: true
  runtimeclasses.node.k8s.io:
    all: true
  schedulingshards.kai.scheduler:
    all: true
  secrets:
    all: true
  serviceaccounts:
    all: true
  services:
    all: true
  servingruntimes.serving.kserve.io:
    all: true
  shoots.core.gardener.cloud:
    all: true
  statefulsets.apps:
    all: true
  storageclasses.storage.k8s.io:
    all: true
  tfjobs.kubeflow.org:
    all: true
  topologies.kai.scheduler:
    all: true
  topologies.kueue.x-k8s.io:
    all: true
  trainingruntimes.trainer.kubeflow.org:
    all: true
  trainjobs.trainer.kubeflow.org:
    all: true
  validatingadmissionpolicies.admissionregistration.k8s.io:
    all: true
  validatingadmissionpolicybindings.admissionregistration.k8s.io:
    all: true
  validatingwebhookconfigurations.admissionregistration.k8s.io:
    all: true
  workers.extensions.gardener.cloud:
    all: true
  workloadpriorityclasses.kueue.x-k8s.io:
    all: true
  workloads.kueue.x-k8s.io:
    all: true
  xgboostjobs.kubeflow.org:
    all: true
taken: "2027-01-02T18:08:55Z"
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    scheduling.k8s.io/group-name: gang
  creationTimestamp: "2027-01-02T18:08:48Z"
  generation: 1
  labels:
    batch.kubernetes.io/controller-uid: e2c37954-59d0-45b8-93ad-ff35d61b298e
    batch.kubernetes.io/job-name: queued
    controller-uid: e2c37954-59d0-45b8-93ad-ff35d61b298e
    job-name: queued
  name: queued-fqjb5
  namespace: ml
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: queued
    uid: e2c37954-59d0-45b8-93ad-ff35d61b298e
  uid: d37cd502-1cbd-470a-b2b8-daeaca0e5954
spec:
  containers:
  - image: example.com/train:1
    imagePullPolicy: IfNotPresent
    name: main
    resources:
      limits:
        nvidia.com/gpu: "8"
      requests:
        nvidia.com/gpu: "8"
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-bk4bc
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Never
  schedulerName: default-scheduler
  securityContext: {}
  serviceAccountName: default
  terminationGracePeriodSeconds: 30
  tolerations:
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
  volumes:
  - name: kube-api-access-bk4bc
    projected:
      defaultMode: 420
      sources:
      - serviceAccountToken:
          expirationSeconds: 3607
          path: token
      - configMap:
          items:
          - key: ca.crt
            path: ca.crt
          name: kube-root-ca.crt
      - downwardAPI:
          items:
          - fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
            path: namespace
status:
  conditions:
  - lastProbeTime: null
    lastTransitionTime: "2027-01-02T18:08:48Z"
    message: '0/1 nodes are available: 1 Insufficient nvidia.com/gpu. no new claims
      to deallocate, preemption: 0/1 nodes are available: 1 No preemption victims
      found for incoming pod.'
    observedGeneration: 1
    reason: Unschedulable
    status: "False"
    type: PodScheduled
  phase: Pending
  qosClass: BestEffort
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    scheduling.k8s.io/group-name: gang
  creationTimestamp: "2027-01-02T18:08:46Z"
  generation: 1
  labels:
    batch.kubernetes.io/controller-uid: c136a51e-54d5-4cca-ac94-f1f09ef8c6a5
    batch.kubernetes.io/job-name: running
    controller-uid: c136a51e-54d5-4cca-ac94-f1f09ef8c6a5
    job-name: running
  name: running-jvqkt
  namespace: ml
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: running
    uid: c136a51e-54d5-4cca-ac94-f1f09ef8c6a5
  uid: 8cd3e7f2-b532-4890-a730-94e1575f5974
spec:
  containers:
  - name: main
    resources:
      limits:
        nvidia.com/gpu: "8"
      requests:
        nvidia.com/gpu: "8"
  nodeName: gpu-1
  priority: 0
  schedulerName: default-scheduler
status:
  phase: Running
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    scheduling.k8s.io/group-name: gang
  creationTimestamp: "2027-01-02T18:08:51Z"
  generation: 1
  labels:
    batch.kubernetes.io/controller-uid: 0248aff9-a5ff-4b63-98bc-652ea4e2ee9f
    batch.kubernetes.io/job-name: too-large
    controller-uid: 0248aff9-a5ff-4b63-98bc-652ea4e2ee9f
    job-name: too-large
  name: too-large-vlfqw
  namespace: ml
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: too-large
    uid: 0248aff9-a5ff-4b63-98bc-652ea4e2ee9f
  uid: 58b26ffd-b938-4891-9061-9055b84fc40b
spec:
  containers:
  - image: example.com/train:1
    imagePullPolicy: IfNotPresent
    name: main
    resources:
      limits:
        nvidia.com/gpu: "16"
      requests:
        nvidia.com/gpu: "16"
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-424vb
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Never
  schedulerName: default-scheduler
  securityContext: {}
  serviceAccountName: default
  terminationGracePeriodSeconds: 30
  tolerations:
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
  volumes:
  - name: kube-api-access-424vb
    projected:
      defaultMode: 420
      sources:
      - serviceAccountToken:
          expirationSeconds: 3607
          path: token
      - configMap:
          items:
          - key: ca.crt
            path: ca.crt
          name: kube-root-ca.crt
      - downwardAPI:
          items:
          - fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
            path: namespace
status:
  conditions:
  - lastProbeTime: null
    lastTransitionTime: "2027-01-02T18:08:51Z"
    message: '0/1 nodes are available: 1 Insufficient nvidia.com/gpu. no new claims
      to deallocate, preemption: 0/1 nodes are available: 1 Preemption is not helpful
      for scheduling.'
    observedGeneration: 1
    reason: Unschedulable
    status: "False"
    type: PodScheduled
  phase: Pending
  qosClass: BestEffort
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2027-01-02T18:08:48Z"
  generation: 1
  labels:
    batch.kubernetes.io/controller-uid: e2c37954-59d0-45b8-93ad-ff35d61b298e
    batch.kubernetes.io/job-name: queued
    controller-uid: e2c37954-59d0-45b8-93ad-ff35d61b298e
    job-name: queued
  name: queued
  namespace: ml
  uid: e2c37954-59d0-45b8-93ad-ff35d61b298e
spec:
  backoffLimit: 6
  completionMode: NonIndexed
  completions: 1
  manualSelector: false
  parallelism: 1
  podReplacementPolicy: TerminatingOrFailed
  selector:
    matchLabels:
      batch.kubernetes.io/controller-uid: e2c37954-59d0-45b8-93ad-ff35d61b298e
  suspend: false
  template:
    metadata:
      annotations:
        scheduling.k8s.io/group-name: gang
      labels:
        batch.kubernetes.io/controller-uid: e2c37954-59d0-45b8-93ad-ff35d61b298e
        batch.kubernetes.io/job-name: queued
        controller-uid: e2c37954-59d0-45b8-93ad-ff35d61b298e
        job-name: queued
    spec:
      containers:
      - image: example.com/train:1
        imagePullPolicy: IfNotPresent
        name: main
        resources:
          limits:
            nvidia.com/gpu: "8"
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status:
  active: 1
  ready: 0
  startTime: "2027-01-02T18:08:48Z"
  terminating: 0
  uncountedTerminatedPods: {}
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2027-01-02T18:08:45Z"
  generation: 1
  labels:
    batch.kubernetes.io/controller-uid: c136a51e-54d5-4cca-ac94-f1f09ef8c6a5
    batch.kubernetes.io/job-name: running
    controller-uid: c136a51e-54d5-4cca-ac94-f1f09ef8c6a5
    job-name: running
  name: running
  namespace: ml
  uid: c136a51e-54d5-4cca-ac94-f1f09ef8c6a5
spec:
  backoffLimit: 6
  completionMode: NonIndexed
  completions: 1
  manualSelector: false
  parallelism: 1
  podReplacementPolicy: TerminatingOrFailed
  selector:
    matchLabels:
      batch.kubernetes.io/controller-uid: c136a51e-54d5-4cca-ac94-f1f09ef8c6a5
  suspend: false
  template:
    metadata:
      annotations:
        scheduling.k8s.io/group-name: gang
      labels:
        batch.kubernetes.io/controller-uid: c136a51e-54d5-4cca-ac94-f1f09ef8c6a5
        batch.kubernetes.io/job-name: running
        controller-uid: c136a51e-54d5-4cca-ac94-f1f09ef8c6a5
        job-name: running
    spec:
      containers:
      - image: example.com/train:1
        imagePullPolicy: IfNotPresent
        name: main
        resources:
          limits:
            nvidia.com/gpu: "8"
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status:
  active: 1
  ready: 1
  startTime: "2027-01-02T18:08:46Z"
  terminating: 0
  uncountedTerminatedPods: {}
---
apiVersion: batch/v1
kind: Job
metadata:
  creationTimestamp: "2027-01-02T18:08:51Z"
  generation: 1
  labels:
    batch.kubernetes.io/controller-uid: 0248aff9-a5ff-4b63-98bc-652ea4e2ee9f
    batch.kubernetes.io/job-name: too-large
    controller-uid: 0248aff9-a5ff-4b63-98bc-652ea4e2ee9f
    job-name: too-large
  name: too-large
  namespace: ml
  uid: 0248aff9-a5ff-4b63-98bc-652ea4e2ee9f
spec:
  backoffLimit: 6
  completionMode: NonIndexed
  completions: 1
  manualSelector: false
  parallelism: 1
  podReplacementPolicy: TerminatingOrFailed
  selector:
    matchLabels:
      batch.kubernetes.io/controller-uid: 0248aff9-a5ff-4b63-98bc-652ea4e2ee9f
  suspend: false
  template:
    metadata:
      annotations:
        scheduling.k8s.io/group-name: gang
      labels:
        batch.kubernetes.io/controller-uid: 0248aff9-a5ff-4b63-98bc-652ea4e2ee9f
        batch.kubernetes.io/job-name: too-large
        controller-uid: 0248aff9-a5ff-4b63-98bc-652ea4e2ee9f
        job-name: too-large
    spec:
      containers:
      - image: example.com/train:1
        imagePullPolicy: IfNotPresent
        name: main
        resources:
          limits:
            nvidia.com/gpu: "16"
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status:
  active: 1
  ready: 0
  startTime: "2027-01-02T18:08:51Z"
  terminating: 0
  uncountedTerminatedPods: {}
---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2027-01-02T18:08:45Z"
  labels:
    kubernetes.io/arch: amd64
    kubernetes.io/hostname: gpu-1
    kubernetes.io/os: linux
    pool: h100
  name: gpu-1
  uid: c3516349-6013-4eb1-8a09-4d1f132a0b90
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
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T18:08:44Z"
  labels:
    kubernetes.io/metadata.name: default
  name: default
  uid: 25f61dac-6758-4c1f-9da5-e4e67d1b52c0
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T18:08:44Z"
  labels:
    kubernetes.io/metadata.name: kube-node-lease
  name: kube-node-lease
  uid: 85bf3e37-a0c4-4b7e-be87-9ea045625280
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T18:08:44Z"
  labels:
    kubernetes.io/metadata.name: kube-public
  name: kube-public
  uid: 0fbe2f74-9056-4ca3-aa49-90acff412a61
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T18:08:44Z"
  labels:
    kubernetes.io/metadata.name: kube-system
  name: kube-system
  uid: b532e76f-1042-40e4-bece-b88e781a45c3
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2027-01-02T18:08:45Z"
  labels:
    kubernetes.io/metadata.name: ml
  name: ml
  uid: 7bf3dd24-7f2b-4dd3-b600-6d4d40782bb0
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
data:
  client-ca-file: ""
kind: ConfigMap
metadata:
  creationTimestamp: "2027-01-02T18:08:44Z"
  name: extension-apiserver-authentication
  namespace: kube-system
  uid: e22efd42-7c1d-447a-be14-c4b9b392f483
---
apiVersion: v1
data:
  since: ""
kind: ConfigMap
metadata:
  creationTimestamp: "2027-01-02T18:08:44Z"
  name: kube-apiserver-legacy-service-account-token-tracking
  namespace: kube-system
  uid: cda84be4-becf-4185-bf49-6bf131426018
---
apiVersion: v1
kind: Service
metadata:
  creationTimestamp: "2027-01-02T18:08:45Z"
  labels:
    component: apiserver
    provider: kubernetes
  name: kubernetes
  namespace: default
  uid: b14a7145-6685-4b11-918f-3ebe765b8a8d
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
    targetPort: 44931
  sessionAffinity: None
  type: ClusterIP
status:
  loadBalancer: {}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  creationTimestamp: "2027-01-02T18:08:45Z"
  name: default
  namespace: default
  uid: 6a8a37bf-7379-4973-ae45-bb5f713214ab
---
apiVersion: v1
kind: ServiceAccount
metadata:
  creationTimestamp: "2027-01-02T18:08:45Z"
  name: default
  namespace: ml
  uid: f7df2c69-b0a5-40e9-96aa-1607e684277f
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  creationTimestamp: "2027-01-02T18:08:45Z"
  generation: 1
  name: system-cluster-critical
  uid: f072b6d8-0b10-42ca-aa52-c5674457d962
preemptionPolicy: PreemptLowerPriority
value: 2000000000
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  creationTimestamp: "2027-01-02T18:08:45Z"
  generation: 1
  name: system-node-critical
  uid: 248fc6b5-777e-4f97-b9e4-b31396f48252
preemptionPolicy: PreemptLowerPriority
value: 2000001000
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  creationTimestamp: "2027-01-02T18:08:45Z"
  generation: 1
  name: gpu.example.com
  uid: 9313b2c9-4d8a-4dbf-80ac-da5cde6ac3de
spec:
  selectors:
  - cel:
      expression: device.driver == "gpu.example.com"
---
apiVersion: willrun.dev/v1alpha1
kind: SnapshotEnd
