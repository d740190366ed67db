apiVersion: v1
kind: Node
metadata: {name: a}
status: {allocatable: {cpu: 8, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: gpus}
spec: {hard: {requests.nvidia.com/gpu: 2}}
status: {used: {requests.nvidia.com/gpu: 2}}
