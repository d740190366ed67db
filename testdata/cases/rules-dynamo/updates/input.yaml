apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: deployed}
spec:
  model: Qwen/Qwen3-8B
  sla: {ttft: 100}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: failed}
spec:
  model: Qwen/Qwen3-8B
  sla: {ttft: 100}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: defaults}
spec:
  model: Qwen/Qwen3-8B
  features: {planner: {a: 1, b: 2}}
  workload: {concurrency: 8}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: approved}
spec:
  model: Qwen/Qwen3-8B
  runtimeVersionOverride: 1.6.2
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: approved-early}
spec:
  model: Qwen/Qwen3-8B
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: override}
spec:
  model: Qwen/Qwen3-8B
  autoApply: false
  runtimeVersionOverride: 1.6.2
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: old-fault}
spec:
  model: Qwen/Qwen3-8B
  searchStrategy: thorough
  image: "a:latest"
  sla: {ttft: 100}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: new-image}
spec:
  model: Qwen/Qwen3-8B
  image: "b:latest"
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: approved-without-version}
spec:
  model: Qwen/Qwen3-8B
  image: "a:latest"
---
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeploymentRequest
metadata: {name: alpha}
spec:
  model: Qwen/Qwen3-8B
  backend: vllm
  profilingConfig:
    profilerImage: "profiler:0.8.1"
    config: {sla: {ttft: 100}}
---
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeploymentRequest
metadata: {name: alpha-same}
spec:
  model: Qwen/Qwen3-8B
  backend: vllm
  profilingConfig:
    profilerImage: "profiler:0.8.1"
    config: {sla: {ttft: 300}}
    configMapRef: {name: base}
