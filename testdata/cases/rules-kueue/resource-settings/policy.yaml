apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: default}
spec:
  kueue:
    resources:
      excludeResourcePrefixes: [memory]
      transformations:
      - {input: cpu, strategy: Replace, outputs: {nvidia.com/gpu: 2}}
