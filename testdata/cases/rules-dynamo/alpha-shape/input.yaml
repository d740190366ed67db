apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeploymentRequest
metadata: {name: bare}
spec:
  useMocker: true
---
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeploymentRequest
metadata: {name: no-name}
spec:
  model: Qwen/Qwen3-8B
  backend: vllm
  profilingConfig:
    profilerImage: "profiler:0.8.1"
    config: {sla: {ttft: 300}}
    configMapRef: {key: a}
---
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeploymentRequest
metadata: {name: auto}
spec:
  model: Qwen/Qwen3-8B
  backend: auto
  profilingConfig:
    profilerImage: "profiler:0.8.1"
    config: {sla: {ttft: 300}}
---
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeploymentRequest
metadata: {name: shape}
spec:
  model: Qwen/Qwen3-8B
  backend: vllm
  profilingConfig:
    profilerImage: "profiler:0.8.1"
    config: {engine: vllm, deployment: {model: 8}}
---
apiVersion: nvidia.com/v1beta2
kind: DynamoGraphDeploymentRequest
metadata: {name: next}
spec:
  model: {name: Qwen/Qwen3-8B}
