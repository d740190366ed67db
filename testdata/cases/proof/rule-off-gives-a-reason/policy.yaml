apiVersion: willrun.dev/v1alpha1
kind: Policy
spec:
  rules: {no-node-large-enough: "off"}
