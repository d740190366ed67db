apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeploymentRequest
metadata: {name: text}
spec:
  model: Qwen/Qwen3-8B
  backend: vllm
  profilingConfig:
    profilerImage: "profiler:0.8.1"
    config: "sla: {}"
---
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeploymentRequest
metadata: {name: list}
spec:
  model: Qwen/Qwen3-8B
  backend: vllm
  profilingConfig:
    profilerImage: "profiler:0.8.1"
    config: [sla]
