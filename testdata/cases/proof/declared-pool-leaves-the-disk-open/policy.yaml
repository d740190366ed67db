apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: default}
spec:
  poolsComplete: true
  pools:
  - {name: gpu, maximum: 2, labels: {pool: gpu}, allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 1, example.com/fpga: 0}}
