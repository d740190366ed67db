apiVersion: v1
kind: Node
metadata:
  name: gpu-1
  labels: {rack: a}
spec:
  taints: [{key: armadaproject.io/armada, value: "true", effect: NoSchedule}, {key: armadaproject.io/gpu, value: "true", effect: NoSchedule}, {key: armadaproject.io/pc-armada-default, value: "true", effect: NoSchedule}]
status:
  allocatable: {cpu: 64, memory: 512Gi, ephemeral-storage: 400Gi, nvidia.com/gpu: 8}
---
apiVersion: v1
kind: Node
metadata:
  name: gpu-2
  labels: {rack: b}
spec:
  taints: [{key: armadaproject.io/armada, value: "true", effect: NoSchedule}, {key: armadaproject.io/gpu, value: "true", effect: NoSchedule}, {key: armadaproject.io/pc-armada-default, value: "true", effect: NoSchedule}]
status:
  allocatable: {cpu: 64, memory: 512Gi, ephemeral-storage: 400Gi, nvidia.com/gpu: 8}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: armada-default}
value: 1000
