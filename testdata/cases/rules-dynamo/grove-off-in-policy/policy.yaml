apiVersion: willrun.dev/v1alpha1
kind: Policy
spec:
  dynamo:
    orchestrators:
      grove: {enabled: false}
      lws: {enabled: false}
