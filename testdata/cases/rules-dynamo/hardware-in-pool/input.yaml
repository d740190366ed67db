apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: stated}
spec:
  model: Qwen/Qwen3-8B
  hardware: {numGpusPerNode: 8, totalGpus: 16, vramMb: 141000}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: open}
spec:
  model: Qwen/Qwen3-8B
