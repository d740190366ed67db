apiVersion: willrun.dev/v1alpha1
kind: Policy
spec:
  armada:
    submission:
      maxPodSpecSizeBytes: 200
