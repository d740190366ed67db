apiVersion: willrun.dev/v1alpha1
kind: Policy
spec:
  rules: {invalid-resources: "off", invalid-mount: "off"}
