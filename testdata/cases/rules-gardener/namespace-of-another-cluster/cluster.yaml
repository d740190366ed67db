apiVersion: v1
kind: Node
metadata: {name: gpu-1, labels: {zone: a}}
status:
  allocatable: {cpu: 64, memory: 256Gi, nvidia.com/gpu: 8}
---
apiVersion: v1
kind: Namespace
metadata: {name: ml}
