apiVersion: willrun.dev/v1alpha1
kind: Policy
spec:
  rules: {armada-untracked-label: warning}
  armada:
    trackedNodeLabels: [rack]
    scheduling:
      maximumSchedulingBurst: 8
      maximumPerQueueSchedulingBurst: 4
      indexedNodeLabels: [rack]
      supportedResourceTypes: [{name: cpu, resolution: 1m}, {name: memory}, {name: amd.com/gpu}]
