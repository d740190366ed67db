apiVersion: v1
kind: Node
metadata:
  name: a
  labels: {kubernetes.io/hostname: a, willrun.dev/gpu-healthy: "false"}
status:
  allocatable: {cpu: 16, memory: 64Gi, pods: 110, nvidia.com/gpu: 1}
  conditions: [{type: GPUHealthy, status: "False", reason: RowRemapFailed}]
---
apiVersion: v1
kind: Node
metadata:
  name: b
  labels: {kubernetes.io/hostname: b, willrun.dev/gpu-healthy: "true"}
status:
  allocatable: {cpu: 16, memory: 64Gi, pods: 110, nvidia.com/gpu: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: stale
  labels: {kubernetes.io/hostname: stale}
status:
  allocatable: {cpu: 16, memory: 64Gi, pods: 110, nvidia.com/gpu: 1}
  conditions: [{type: GPUHealthy, status: "False", reason: Old, lastHeartbeatTime: "2020-01-01T00:00:00Z"}]
