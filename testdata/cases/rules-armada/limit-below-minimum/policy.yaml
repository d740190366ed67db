apiVersion: willrun.dev/v1alpha1
kind: Policy
spec:
  armada:
    submission:
      minJobResources: {cpu: 500m}
