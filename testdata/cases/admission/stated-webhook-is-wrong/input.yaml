apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: default}
spec:
  kubernetes:
    webhooks:
    - {name: mesh, sidecars: [{name: proxy, requests: {cpu: 2}, limits: {cpu: 1}}]}
