apiVersion: willrun.dev/v1alpha1
kind: Policy
spec:
  armada:
    submission:
      minTerminationGracePeriod: 10s
      maxTerminationGracePeriod: 10m
