apiVersion: v1
kind: Node
metadata: {name: a, labels: {}}
status:
  allocatable: {cpu: 64, memory: 512Gi}
  nodeInfo: {kubeletVersion: v1.36.3}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu.nvidia.com}
spec:
  extendedResourceName: nvidia.com/gpu
  selectors: [{cel: {expression: "device.driver == 'gpu.nvidia.com'"}}]
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: other}
spec:
  selectors: [{cel: {expression: "device.driver == 'gpu.nvidia.com'"}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: a}
spec:
  driver: gpu.nvidia.com
  nodeName: a
  pool: {name: a, generation: 1, resourceSliceCount: 1}
  devices:
  - {name: gpu-0}
  - {name: gpu-1}
  - {name: gpu-2}
  - {name: gpu-3}
  - {name: gpu-4}
  - {name: gpu-5}
  - {name: gpu-6}
  - {name: gpu-7}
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
kind: DeviceClass
metadata: {name: mig}
spec:
  selectors: [{cel: {expression: "device.driver == 'mig.example.com'"}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: mig-counters}
spec:
  driver: mig.example.com
  nodeName: a
  pool: {name: mig, generation: 1, resourceSliceCount: 2}
  sharedCounters: [{name: gpu, counters: {memory: {value: 80Gi}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: mig}
spec:
  driver: mig.example.com
  nodeName: a
  pool: {name: mig, generation: 1, resourceSliceCount: 2}
  devices:
  - {name: gpu-0, attributes: {size: {int: 10}}, consumesCounters: [{counterSet: gpu, counters: {memory: {value: 10Gi}}}]}
  - {name: gpu-1, attributes: {size: {int: 40}}, consumesCounters: [{counterSet: gpu, counters: {memory: {value: 40Gi}}}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: other}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: other}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: all}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, allocationMode: All}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: either}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, firstAvailable: [{name: a, deviceClassName: gpu.nvidia.com}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: any-part}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: mig}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: small-part}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: mig, selectors: [{cel: {expression: "device.attributes['mig.example.com'].size == 10"}}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: shared}
spec:
  devices:
    requests: [{name: gpu, exactly: {deviceClassName: gpu.nvidia.com}}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: any}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [example.com/gpus, example.com/gpu-memory]
    flavors:
    - name: any
      resources: [{name: example.com/gpus, nominalQuota: 4}, {name: example.com/gpu-memory, nominalQuota: 20Gi}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: team}
spec: {clusterQueue: team}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: kueue-manager-config, namespace: kueue-system}
data:
  controller_manager_config.yaml: |
    apiVersion: config.kueue.x-k8s.io/v1beta2
    kind: Configuration
    resources:
      deviceClassMappings:
      - {name: example.com/gpus, deviceClassNames: [gpu.nvidia.com]}
      - name: example.com/gpu-memory
        deviceClassNames: [mig]
        sources: [{counter: {name: memory, driver: mig.example.com, deviceSelector: {cel: {expression: "true"}}}}]
