apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: default}
spec:
  poolsComplete: true
  pools:
  - name: gpu
    maximum: 4
    labels: {topology.kubernetes.io/zone: b}
    allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 1}
