apiVersion: v1
kind: Node
metadata:
  name: gpu-1
status:
  allocatable: {cpu: 64, memory: 512Gi, ephemeral-storage: 400Gi, nvidia.com/gpu: 8}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: deployed}
spec:
  model: Qwen/Qwen3-8B
status: {phase: Deployed, observedGeneration: 1}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: failed}
spec:
  model: Qwen/Qwen3-8B
status: {phase: Failed, observedGeneration: 1}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: defaults}
spec:
  model: Qwen/Qwen3-8B
  backend: auto
  searchStrategy: rapid
  autoApply: true
  image: "planner:1.6.2"
  hardware: {gpuSku: h100_sxm, totalGpus: 8}
  workload: {isl: 4000, osl: 1000, concurrency: 8}
  features: {planner: {b: 2, a: 1.0}}
status: {phase: Deployed, observedGeneration: 1}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: approved}
spec:
  model: Qwen/Qwen3-8B
  autoApply: false
status: {phase: Ready, observedGeneration: 1}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: approved-early}
spec:
  model: Qwen/Qwen3-8B
  autoApply: false
status: {phase: Profiling, observedGeneration: 1}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: override}
spec:
  model: Qwen/Qwen3-8B
  autoApply: false
status: {phase: Profiling, observedGeneration: 1}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: old-fault}
spec:
  model: Qwen/Qwen3-8B
  searchStrategy: thorough
  image: "a:latest"
status: {phase: Pending, observedGeneration: 1}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: new-image}
spec:
  model: Qwen/Qwen3-8B
  image: "a:latest"
status: {phase: Pending, observedGeneration: 1}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: approved-without-version}
spec:
  model: Qwen/Qwen3-8B
  autoApply: false
  image: "a:latest"
status: {phase: Ready, observedGeneration: 1}
---
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeploymentRequest
metadata: {name: alpha}
spec:
  model: Qwen/Qwen3-8B
  backend: vllm
  profilingConfig:
    profilerImage: "profiler:0.8.1"
    config: {sla: {ttft: 300}}
status: {state: Profiling}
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
    configMapRef: {name: base, key: disagg.yaml}
status: {state: Ready}
