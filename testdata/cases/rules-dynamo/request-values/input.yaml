apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: no-model}
spec:
  backend: vllm
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: lists}
spec:
  model: Qwen/Qwen3-8B
  backend: vLLM
  searchStrategy: Rapid
  sla: {optimizationType: ""}
  hardware: {gpuSku: NVIDIA-A100-PCIE-40GB}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: newer}
spec:
  model: Qwen/Qwen3-8B
  hardware: {gpuSku: b300_sxm}
  futureField: true
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: deprecated}
spec:
  model: Qwen/Qwen3-8B
  hardware: {gpuSku: gb200_sxm}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: pcie}
spec:
  model: Qwen/Qwen3-8B
  hardware: {gpuSku: h100_pcie}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: thorough}
spec:
  model: Qwen/Qwen3-8B
  searchStrategy: thorough
  backend: auto
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: later}
spec:
  model: Qwen/Qwen3-8B
  workload: {concurrency: 8, requestRate: 2.5}
  sla: {ttft: 0, e2eLatency: 5000}
  hardware: {numGpusPerNode: 0}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: fine}
spec:
  model: Qwen/Qwen3-8B
  searchStrategy: thorough
  backend: trtllm
  sla: {e2eLatency: 5000}
  features: {planner: {mode: disagg}}
  overrides: {profilingJob: {template: {spec: {containers: []}}}}
