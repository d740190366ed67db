apiVersion: v1
kind: Node
metadata:
  name: gpu-1
status:
  allocatable: {cpu: 64, memory: 512Gi, ephemeral-storage: 400Gi, nvidia.com/gpu: 8}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: weights, namespace: default}
spec: {}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: base, namespace: default}
data: {agg.yaml: ""}
