apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeploymentRequest
metadata: {name: missing}
spec:
  model: Qwen/Qwen3-8B
  backend: vllm
  profilingConfig:
    profilerImage: "profiler:0.8.1"
---
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeploymentRequest
metadata: {name: nothing}
spec:
  model: Qwen/Qwen3-8B
  backend: vllm
  profilingConfig:
    profilerImage: "profiler:0.8.1"
    config: null
---
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeploymentRequest
metadata: {name: empty}
spec:
  model: Qwen/Qwen3-8B
  backend: vllm
  profilingConfig:
    profilerImage: "profiler:0.8.1"
    config: {}
