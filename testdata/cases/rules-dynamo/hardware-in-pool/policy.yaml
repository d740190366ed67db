apiVersion: willrun.dev/v1alpha1
kind: Policy
spec:
  pools:
    - name: h100
      maximum: 2
      allocatable: {cpu: 190, memory: 1900Gi, nvidia.com/gpu: 8}
      labels: {pool: h100}
