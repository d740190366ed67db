apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeploymentRequest
metadata: {name: differs}
spec:
  model: Qwen/Qwen3-8B
  backend: vllm
  profilingConfig:
    config: {engine: {backend: sglang}}
---
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeploymentRequest
metadata: {name: empty}
spec:
  model: Qwen/Qwen3-8B
  backend: vllm
  profilingConfig:
    profilerImage: "profiler:0.8.1"
    config: {engine: {backend: ""}}
