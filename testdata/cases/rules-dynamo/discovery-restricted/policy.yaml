apiVersion: willrun.dev/v1alpha1
kind: Policy
spec:
  dynamo:
    namespace: {restricted: serving}
