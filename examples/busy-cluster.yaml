# A cluster with Kueue, written by hand, in which three Jobs do not run.
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Namespace
  metadata: {name: ml}
- apiVersion: v1
  kind: Node
  metadata: {name: h100-1, labels: {pool: h100}}
  status: {allocatable: &h100 {cpu: 192, memory: 2000Gi, nvidia.com/gpu: 8}}
- apiVersion: v1
  kind: Node
  metadata: {name: h100-2, labels: {pool: h100}}
  status: {allocatable: *h100}
- apiVersion: v1
  kind: Node
  metadata: {name: h100-3, labels: {pool: h100}}
  spec:
    taints: [{key: willrun.dev/gpu-unhealthy, effect: NoSchedule}]
  status:
    allocatable: *h100
    conditions: [{type: GPUHealthy, status: "False", reason: RowRemapFailed, message: GPU 3 has a failed row remap}]

- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ResourceFlavor
  metadata: {name: h100}
  spec: {nodeLabels: {pool: h100}}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: AdmissionCheck
  metadata: {name: budget}
  spec: {controllerName: example.com/budget}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata: {name: research}
  spec:
    namespaceSelector: {}
    admissionChecksStrategy: {admissionChecks: [{name: budget}]}
    resourceGroups:
    - coveredResources: [nvidia.com/gpu]
      flavors: [{name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 12}]}]
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata: {namespace: ml, name: gpus}
  spec: {clusterQueue: research}

- apiVersion: v1
  kind: Pod
  metadata: {namespace: ml, name: notebook}
  spec:
    nodeName: h100-1
    containers: [{name: main, image: example.com/ml/notebook:2.0, resources: {limits: {cpu: 8, memory: 64Gi, nvidia.com/gpu: 2}}}]

# It holds quota, and waits for a check.
- apiVersion: batch/v1
  kind: Job
  metadata: {namespace: ml, name: train, labels: {kueue.x-k8s.io/queue-name: gpus}}
  spec:
    suspend: true
    template: &eight
      spec:
        restartPolicy: Never
        containers: [{name: main, image: example.com/ml/train:1.4, resources: {limits: {nvidia.com/gpu: 8}}}]
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    namespace: ml
    name: job-train-5d6d7
    ownerReferences: [{apiVersion: batch/v1, kind: Job, name: train, uid: "1", controller: true}]
  spec: {queueName: gpus, podSets: [{name: main, count: 1, template: *eight}]}
  status:
    conditions: [{type: QuotaReserved, status: "True"}]
    admission:
      clusterQueue: research
      podSetAssignments: [{name: main, count: 1, flavors: {nvidia.com/gpu: h100}, resourceUsage: {nvidia.com/gpu: 8}}]
    admissionChecks: [{name: budget, state: Pending, message: waiting for approval}]

# It waits for that quota.
- apiVersion: batch/v1
  kind: Job
  metadata: {namespace: ml, name: tune, labels: {kueue.x-k8s.io/queue-name: gpus}}
  spec: {suspend: true, template: *eight}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    namespace: ml
    name: job-tune-0a644
    ownerReferences: [{apiVersion: batch/v1, kind: Job, name: tune, uid: "2", controller: true}]
  spec: {queueName: gpus, podSets: [{name: main, count: 1, template: *eight}]}
  status:
    admissionChecks: [{name: budget, state: Pending}]

# Its queue is misspelled.
- apiVersion: batch/v1
  kind: Job
  metadata: {namespace: ml, name: evaluate, labels: {kueue.x-k8s.io/queue-name: gpu}}
  spec: {suspend: true, template: *eight}
