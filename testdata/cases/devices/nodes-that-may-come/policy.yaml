apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: default}
spec:
  poolsComplete: true
  pools:
  - {name: spare, labels: {pool: spare}, allocatable: {cpu: 64, memory: 64Gi}, maximum: 2}
  - {name: cpu, labels: {pool: cpu}, allocatable: {cpu: 64, memory: 64Gi}, maximum: 2}
