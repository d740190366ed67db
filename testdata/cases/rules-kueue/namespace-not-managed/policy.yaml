apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: default}
spec:
  kueue:
    managedJobsNamespaceSelector: {matchLabels: {kubernetes.io/metadata.name: batch}}
