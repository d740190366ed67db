apiVersion: v1
kind: Node
metadata: {name: t4, labels: {pool: t4, nvidia.com/cuda.runtime-version.major: '12', nvidia.com/gpu.compute.major: '7'}}
status: {allocatable: {cpu: 64, memory: 512Gi, ephemeral-storage: 1Ti, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: h100, labels: {pool: h100, nvidia.com/cuda.runtime-version.major: '13', nvidia.com/gpu.compute.major: '9', nvidia.com/gpu.sharing-strategy: none}}
status: {allocatable: {cpu: 64, memory: 512Gi, ephemeral-storage: 1Ti, nvidia.com/gpu: 4, nvidia.com/mig-1g.10gb: 7}}
---
apiVersion: v1
kind: Node
metadata: {name: sliced, labels: {pool: sliced, nvidia.com/gpu.sharing-strategy: time-slicing}}
status: {allocatable: {cpu: 64, memory: 512Gi, ephemeral-storage: 1Ti, nvidia.com/gpu: 8}}
