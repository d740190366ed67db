apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: more}
spec:
  model: Qwen/Qwen3-8B
  hardware: {numGpusPerNode: 8, totalGpus: 16, vramMb: 141000}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: all}
spec:
  model: Qwen/Qwen3-8B
  hardware: {numGpusPerNode: 4, totalGpus: 4, vramMb: 81559}
---
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeploymentRequest
metadata: {name: alpha}
spec:
  model: Qwen/Qwen3-8B
  backend: vllm
  profilingConfig:
    profilerImage: "profiler:0.8.1"
    config: {hardware: {num_gpus_per_node: 8}}
