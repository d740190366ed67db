# A request to profile and deploy a model, planned for more GPUs than examples/cluster.yaml has.
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata:
  name: chat
  namespace: ml
spec:
  model: Qwen/Qwen3-32B
  backend: vllm
  sla: {ttft: 300, itl: 25}
  hardware: {gpuSku: h100_sxm, numGpusPerNode: 8, totalGpus: 64}
