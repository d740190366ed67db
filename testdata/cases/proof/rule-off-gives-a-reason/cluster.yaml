apiVersion: v1
kind: Node
metadata: {name: gpu-1, labels: {pool: gpu}}
status: {allocatable: {cpu: 32, memory: 128Gi, nvidia.com/gpu: 4, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-2, labels: {pool: gpu}}
status: {allocatable: {cpu: 32, memory: 128Gi, nvidia.com/gpu: 4, pods: 110}}
