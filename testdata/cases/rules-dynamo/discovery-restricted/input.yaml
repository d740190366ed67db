apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeploymentRequest
metadata: {name: asks}
spec:
  model: Qwen/Qwen3-8B
  backend: vllm
  enableGpuDiscovery: true
  profilingConfig:
    profilerImage: "profiler:0.8.1"
    config: {sla: {ttft: 300}}
---
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeploymentRequest
metadata: {name: does-not}
spec:
  model: Qwen/Qwen3-8B
  backend: vllm
  profilingConfig:
    profilerImage: "profiler:0.8.1"
    config: {sla: {ttft: 300}}
