apiVersion: willrun.dev/v1alpha1
kind: Policy
spec:
  profiles: [batch]
  armada:
    submission:
      maxPodSpecSizeBytes: 300
      minJobResources: {cpu: 500m}
      maxOversubscriptionByResourceRequest: {cpu: 2}
      preemptionEnabled: false
