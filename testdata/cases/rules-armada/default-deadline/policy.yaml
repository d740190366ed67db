apiVersion: willrun.dev/v1alpha1
kind: Policy
spec:
  armada:
    submission:
      defaultActiveDeadline: 0s
      defaultActiveDeadlineByResourceRequest: {nvidia.com/gpu: 24h}
