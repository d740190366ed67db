apiVersion: v1
kind: Node
metadata: {name: a, labels: {pool: a}}
status: {allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 16}}
---
apiVersion: v1
kind: Node
metadata: {name: spare}
status: {allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 8}}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1000}
