apiVersion: v1
kind: Node
metadata:
  name: gpu-1
status:
  allocatable: {cpu: 64, memory: 512Gi, ephemeral-storage: 400Gi, nvidia.com/gpu: 8}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: stored}
spec:
  model: Qwen/Qwen3-8B
