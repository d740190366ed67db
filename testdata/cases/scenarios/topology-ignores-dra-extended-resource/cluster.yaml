apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: low}
preemptionPolicy: PreemptLowerPriority
value: -10
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: accelerator}
spec:
  extendedResourceName: example.com/accelerator
  selectors:
  - cel: {expression: device.driver == 'dra.example.com'}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: unmapped}
---
apiVersion: v1
kind: Namespace
metadata: {name: ml}
---
apiVersion: v1
data: {controller_manager_config.yaml: "apiVersion: config.kueue.x-k8s.io/v1beta2\nkind: Configuration\nwebhook: {host:\
    \ 127.0.0.1, port: 42787, certDir: \"certs\"}\nmetrics: {bindAddress: \"0\"}\nhealth:\
    \ {healthProbeBindAddress: \"0\"}\nleaderElection: {leaderElect: false}\nclientConnection: {qps: 1000, burst: 1000}\n\
    integrations: {frameworks: [batch/job, pod, deployment, statefulset]}\nfeatureGates: {\"DisableWaitForPodsReady\":true,\"\
    VisibilityOnDemand\":false}\nresources:\n  excludeResourcePrefixes: [rdma.example.com/ib]\n  transformations: [{input:\
    \ example.com/pair, strategy: Replace, outputs: {nvidia.com/gpu: 2}}]\n  deviceClassMappings: [{name: nvidia.com/gpu,\
    \ deviceClassNames: [accelerator]}]\n\n"}
kind: ConfigMap
metadata: {name: kueue-manager-config, namespace: kueue-system}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: a1, kubernetes.io/arch: amd64, kubernetes.io/hostname: a0, kubernetes.io/os: linux, pool: a,
    topology.kubernetes.io/zone: east}
  name: a0
spec:
  taints:
  - {effect: NoSchedule, key: dedicated, value: a}
status:
  allocatable: {cpu: '16', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '4', pods: '110'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: a1, kubernetes.io/arch: amd64, kubernetes.io/hostname: a1, kubernetes.io/os: linux, pool: a,
    topology.kubernetes.io/zone: east}
  name: a1
spec:
  taints:
  - {effect: PreferNoSchedule, key: dedicated, value: a}
status:
  allocatable: {cpu: '16', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '4', pods: '1'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: a1, kubernetes.io/arch: amd64, kubernetes.io/hostname: a2, kubernetes.io/os: linux, pool: a,
    topology.kubernetes.io/zone: east}
  name: a2
spec:
  taints:
  - {effect: NoSchedule, key: dedicated, value: a}
status:
  allocatable: {cpu: '16', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '4', pods: '2'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: b1, kubernetes.io/arch: amd64, kubernetes.io/hostname: b0, kubernetes.io/os: linux, pool: b,
    topology.kubernetes.io/zone: east}
  name: b0
status:
  allocatable: {cpu: '8', ephemeral-storage: 100Gi, example.com/accelerator: '2', memory: 32Gi, nvidia.com/gpu: '8', pods: '2'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: v1
kind: Node
metadata:
  labels: {example.com/rack: b1, kubernetes.io/arch: amd64, kubernetes.io/hostname: b1, kubernetes.io/os: linux, pool: b,
    topology.kubernetes.io/zone: east}
  name: b1
status:
  allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '8', pods: '3'}
  conditions:
  - {status: 'True', type: Ready}
---
apiVersion: v1
kind: Node
metadata:
  labels: {kubernetes.io/arch: amd64, kubernetes.io/hostname: b2, kubernetes.io/os: linux, pool: b, topology.kubernetes.io/zone: east}
  name: b2
spec:
  taints:
  - {effect: NoSchedule, key: node.kubernetes.io/not-ready}
status:
  allocatable: {cpu: '8', ephemeral-storage: 100Gi, memory: 32Gi, nvidia.com/gpu: '8', pods: '3'}
  conditions:
  - {status: 'False', type: Ready}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: racks}
spec:
  levels:
  - {nodeLabel: example.com/rack}
  - {nodeLabel: kubernetes.io/hostname}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: a}
spec:
  nodeLabels: {pool: a}
  topologyName: racks
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: b}
spec:
  nodeLabels: {pool: b}
  topologyName: racks
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata: {name: root}
spec:
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - name: a
      resources:
      - {name: nvidia.com/gpu, nominalQuota: '8'}
    - name: b
      resources:
      - {name: nvidia.com/gpu, nominalQuota: '4'}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata: {name: right}
spec: {parentName: root}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: queue0}
spec:
  cohortName: right
  flavorFungibility: {whenCanBorrow: MayStopSearch, whenCanPreempt: TryNextFlavor}
  namespaceSelector: {}
  preemption:
    borrowWithinCohort: {policy: Never}
    reclaimWithinCohort: Never
    withinClusterQueue: LowerPriority
  queueingStrategy: BestEffortFIFO
  resourceGroups:
  - coveredResources: [cpu, memory, nvidia.com/gpu]
    flavors:
    - name: a
      resources:
      - {name: cpu, nominalQuota: '16'}
      - {name: memory, nominalQuota: 256Gi}
      - {lendingLimit: '4', name: nvidia.com/gpu, nominalQuota: '4'}
    - name: b
      resources:
      - {name: cpu, nominalQuota: '64'}
      - {name: memory, nominalQuota: 256Gi}
      - {borrowingLimit: '2', name: nvidia.com/gpu, nominalQuota: '2'}
  stopPolicy: None
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: queue0, namespace: ml}
spec: {clusterQueue: queue0, stopPolicy: None}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: a0}
spec:
  devices:
  - attributes:
      numa: {int: 0}
      pool: {string: a}
    capacity:
      memory: {value: 40Gi}
    name: gpu-0
  - attributes:
      numa: {int: 0}
      pool: {string: a}
    capacity:
      memory: {value: 40Gi}
    name: gpu-1
  - attributes:
      numa: {int: 1}
      pool: {string: a}
    capacity:
      memory: {value: 80Gi}
    name: gpu-2
  - attributes:
      numa: {int: 1}
      pool: {string: a}
    capacity:
      memory: {value: 80Gi}
    name: gpu-3
  driver: dra.example.com
  nodeName: a0
  pool: {name: a0, resourceSliceCount: 1}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: a1}
spec:
  devices:
  - attributes:
      numa: {int: 0}
      pool: {string: a}
    capacity:
      memory: {value: 80Gi}
    name: gpu-0
  - attributes:
      numa: {int: 0}
      pool: {string: a}
    capacity:
      memory: {value: 80Gi}
    name: gpu-1
  - attributes:
      numa: {int: 1}
      pool: {string: a}
    capacity:
      memory: {value: 80Gi}
    name: gpu-2
  - attributes:
      numa: {int: 1}
      pool: {string: a}
    capacity:
      memory: {value: 40Gi}
    name: gpu-3
  driver: dra.example.com
  nodeName: a1
  pool: {name: a1, resourceSliceCount: 1}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: a2}
spec:
  devices:
  - attributes:
      numa: {int: 0}
      pool: {string: a}
    capacity:
      memory: {value: 80Gi}
    name: gpu-0
  - attributes:
      numa: {int: 0}
      pool: {string: a}
    capacity:
      memory: {value: 80Gi}
    name: gpu-1
  - attributes:
      numa: {int: 1}
      pool: {string: a}
    capacity:
      memory: {value: 80Gi}
    name: gpu-2
    taints:
    - {effect: NoSchedule, key: reserved, timeAdded: '2027-01-04T22:15:37Z'}
  - attributes:
      numa: {int: 1}
      pool: {string: a}
    capacity:
      memory: {value: 80Gi}
    name: gpu-3
  driver: dra.example.com
  nodeName: a2
  pool: {name: a2, resourceSliceCount: 1}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: b0}
spec:
  devices:
  - attributes:
      numa: {int: 0}
      pool: {string: b}
    capacity:
      memory: {value: 80Gi}
    name: gpu-0
  - attributes:
      numa: {int: 0}
      pool: {string: b}
    capacity:
      memory: {value: 80Gi}
    name: gpu-1
  - attributes:
      numa: {int: 1}
      pool: {string: b}
    capacity:
      memory: {value: 80Gi}
    name: gpu-2
    taints:
    - {effect: NoSchedule, key: reserved, timeAdded: '2027-01-04T22:15:38Z'}
  - attributes:
      numa: {int: 1}
      pool: {string: b}
    capacity:
      memory: {value: 80Gi}
    name: gpu-3
    taints:
    - {effect: NoSchedule, key: reserved, timeAdded: '2027-01-04T22:15:38Z'}
  - attributes:
      numa: {int: 2}
      pool: {string: b}
    capacity:
      memory: {value: 40Gi}
    name: gpu-4
  - attributes:
      numa: {int: 2}
      pool: {string: b}
    capacity:
      memory: {value: 80Gi}
    name: gpu-5
  - attributes:
      numa: {int: 3}
      pool: {string: b}
    capacity:
      memory: {value: 40Gi}
    name: gpu-6
  - attributes:
      numa: {int: 3}
      pool: {string: b}
    capacity:
      memory: {value: 80Gi}
    name: gpu-7
  driver: dra.example.com
  nodeName: b0
  pool: {name: b0, resourceSliceCount: 1}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: b1}
spec:
  devices:
  - attributes:
      numa: {int: 0}
      pool: {string: b}
    capacity:
      memory: {value: 80Gi}
    name: gpu-0
  - attributes:
      numa: {int: 0}
      pool: {string: b}
    capacity:
      memory: {value: 80Gi}
    name: gpu-1
    taints:
    - {effect: NoSchedule, key: reserved, timeAdded: '2027-01-04T22:15:38Z'}
  - attributes:
      numa: {int: 1}
      pool: {string: b}
    capacity:
      memory: {value: 80Gi}
    name: gpu-2
  - attributes:
      numa: {int: 1}
      pool: {string: b}
    capacity:
      memory: {value: 80Gi}
    name: gpu-3
  - attributes:
      numa: {int: 2}
      pool: {string: b}
    capacity:
      memory: {value: 40Gi}
    name: gpu-4
    taints:
    - {effect: NoSchedule, key: reserved, timeAdded: '2027-01-04T22:15:38Z'}
  - attributes:
      numa: {int: 2}
      pool: {string: b}
    capacity:
      memory: {value: 80Gi}
    name: gpu-5
  - attributes:
      numa: {int: 3}
      pool: {string: b}
    capacity:
      memory: {value: 80Gi}
    name: gpu-6
  - attributes:
      numa: {int: 3}
      pool: {string: b}
    capacity:
      memory: {value: 80Gi}
    name: gpu-7
  driver: dra.example.com
  nodeName: b1
  pool: {name: b1, resourceSliceCount: 1}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: b2}
spec:
  devices:
  - attributes:
      numa: {int: 0}
      pool: {string: b}
    capacity:
      memory: {value: 80Gi}
    name: gpu-0
  - attributes:
      numa: {int: 0}
      pool: {string: b}
    capacity:
      memory: {value: 80Gi}
    name: gpu-1
  - attributes:
      numa: {int: 1}
      pool: {string: b}
    capacity:
      memory: {value: 80Gi}
    name: gpu-2
  - attributes:
      numa: {int: 1}
      pool: {string: b}
    capacity:
      memory: {value: 80Gi}
    name: gpu-3
  - attributes:
      numa: {int: 2}
      pool: {string: b}
    capacity:
      memory: {value: 80Gi}
    name: gpu-4
  - attributes:
      numa: {int: 2}
      pool: {string: b}
    capacity:
      memory: {value: 40Gi}
    name: gpu-5
  - attributes:
      numa: {int: 3}
      pool: {string: b}
    capacity:
      memory: {value: 80Gi}
    name: gpu-6
  - attributes:
      numa: {int: 3}
      pool: {string: b}
    capacity:
      memory: {value: 80Gi}
    name: gpu-7
  driver: dra.example.com
  nodeName: b2
  pool: {name: b2, resourceSliceCount: 1}
