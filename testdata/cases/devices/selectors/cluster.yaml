apiVersion: v1
kind: Node
metadata: {name: a, labels: {}}
status:
  allocatable: {cpu: 64, memory: 512Gi}
  nodeInfo: {kubeletVersion: v1.36.3}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {has: profile}}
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
  pool: {name: a, generation: 1, resourceSliceCount: 1}
  devices:
  - {name: gpu-0, attributes: {uuid: {string: a0}, numa: {int: 0}}}
  - {name: gpu-1, attributes: {uuid: {string: a1}, numa: {int: 0}}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: b}
spec:
  driver: gpu.nvidia.com
  nodeName: b
  pool: {name: b, generation: 1, resourceSliceCount: 1}
  devices:
  - {name: gpu-0, attributes: {uuid: {string: b0}, numa: {int: 0}, profile: {string: 1g}}}
  - {name: gpu-1, attributes: {uuid: {string: b1}, numa: {int: 1}, profile: {string: 2g}}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: unguarded}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, selectors: [{cel: {expression: "device.attributes['gpu.nvidia.com'].profile == '2g'"}}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: guarded}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, selectors: [{cel: {expression: "has(device.attributes['gpu.nvidia.com'].profile) && device.attributes['gpu.nvidia.com'].profile == '2g'"}}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: bound}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, selectors: [{cel: {expression: "cel.bind(g, device.attributes['gpu.nvidia.com'], g.uuid == 'b1')"}}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: computed}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, selectors: [{cel: {expression: "device.attributes['gpu.nvidia.com']['uu' + 'id'] == 'b1'"}}]}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: apart}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 2}}
      constraints: [{distinctAttribute: gpu.nvidia.com/numa}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: same}
spec:
  spec:
    devices:
      requests:
      - {name: gpu, exactly: {deviceClassName: gpu.nvidia.com, count: 2}}
      constraints: [{matchAttribute: gpu.nvidia.com/numa}]
