apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: none}
spec:
  model: Qwen/Qwen3-8B
  hardware: {totalGpus: 8}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: some}
spec:
  model: Qwen/Qwen3-8B
  hardware: {gpuSku: h100_sxm}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: stored}
spec:
  model: Qwen/Qwen3-8B
