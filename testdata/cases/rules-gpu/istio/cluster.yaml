apiVersion: v1
kind: Node
metadata: {name: a}
status: {allocatable: {cpu: 64, memory: 512Gi, ephemeral-storage: 1Ti, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Namespace
metadata: {name: mesh, labels: {istio.io/rev: stable}}
---
apiVersion: v1
kind: Namespace
metadata: {name: default}
