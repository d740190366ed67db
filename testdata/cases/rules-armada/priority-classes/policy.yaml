apiVersion: willrun.dev/v1alpha1
kind: Policy
spec:
  armada:
    submission:
      allowedPriorityClassNames: {urgent: true, armada-resilient: false}
