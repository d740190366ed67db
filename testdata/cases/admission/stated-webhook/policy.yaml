apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: default}
spec:
  kubernetes:
    webhooks:
    - {name: tolerate.example.com, tolerations: [{key: dedicated, operator: Exists}]}
    - {name: mesh.example.com, sidecars: [{name: proxy, requests: {cpu: 100m}, capabilities: [NET_ADMIN]}]}
