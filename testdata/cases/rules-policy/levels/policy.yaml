apiVersion: willrun.dev/v1alpha1
kind: Policy
spec:
  profiles: [batch]
  rules:
    batch-grace-period: off
    batch-requests-unlike-limits: warning
    gardener-partial-node-template: error
