apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: default}
spec:
  kueue:
    resources:
      deviceClassMappings: [{name: example.com/gpus, deviceClassNames: [gpu.nvidia.com]}]
