apiVersion: v1
kind: Node
metadata: {name: a, labels: {name: a}}
status:
  allocatable: {cpu: 64, memory: 512Gi}
  nodeInfo: {kubeletVersion: v1.36.3}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {name: b}}
status:
  allocatable: {cpu: 64, memory: 512Gi}
  nodeInfo: {kubeletVersion: v1.36.3}
---
apiVersion: v1
kind: Node
metadata: {name: c, labels: {name: c}}
status:
  allocatable: {cpu: 64, memory: 512Gi}
  nodeInfo: {kubeletVersion: v1.36.3}
---
apiVersion: v1
kind: Node
metadata: {name: d, labels: {name: d, nvidia.com/gpu.present: "true"}}
status:
  allocatable: {cpu: 64, memory: 512Gi}
  nodeInfo: {kubeletVersion: v1.36.3}
---
apiVersion: v1
kind: Node
metadata: {name: e, labels: {name: e}}
status:
  allocatable: {cpu: 64, memory: 512Gi}
  nodeInfo: {kubeletVersion: v1.36.3}
---
apiVersion: v1
kind: Node
metadata: {name: f, labels: {name: f}}
status:
  allocatable: {cpu: 64, memory: 512Gi}
  nodeInfo: {kubeletVersion: v1.36.3}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu.nvidia.com}
spec:
  selectors: [{cel: {expression: "device.driver == 'gpu.nvidia.com'"}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: a}
spec:
  driver: gpu.nvidia.com
  nodeName: a
  pool: {name: a, generation: 1, resourceSliceCount: 2}
  devices:
  - {name: gpu-0}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: b}
spec:
  driver: gpu.nvidia.com
  nodeName: b
  pool: {name: b, generation: 1, resourceSliceCount: 1}
  devices:
  - {name: gpu-0, taints: [{key: gpu.nvidia.com/xid, effect: NoSchedule}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: c-old}
spec:
  driver: gpu.nvidia.com
  nodeName: c
  pool: {name: c, generation: 1, resourceSliceCount: 1}
  devices:
  - {name: gpu-0}
  - {name: gpu-1}
  - {name: gpu-2}
  - {name: gpu-3}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: c}
spec:
  driver: gpu.nvidia.com
  nodeName: c
  pool: {name: c, generation: 2, resourceSliceCount: 1}
  devices:
  - {name: gpu-0, taints: [{key: example.com/note, effect: None}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: e}
spec:
  driver: gpu.nvidia.com
  nodeName: e
  pool: {name: e, generation: 1, resourceSliceCount: 1}
  devices:
  - {name: gpu-0}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: f}
spec:
  driver: gpu.nvidia.com
  nodeName: f
  pool: {name: f, generation: 1, resourceSliceCount: 1}
  devices:
  - {name: gpu-0, bindingConditions: [attached], bindingFailureConditions: [failed]}
---
apiVersion: resource.k8s.io/v1
kind: DeviceTaintRule
metadata: {name: drain}
spec:
  deviceSelector: {pool: e}
  taint: {key: example.com/drain, effect: NoSchedule}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: one}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: two}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 2}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: tolerant}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, tolerations: [{key: example.com/drain}]}}
