# Pass it with --policy, or save it as .willrun.yaml.
apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata:
  name: default
spec:
  profiles: [core]
  rules:
    fewer-pods-fit: error
  exclude:
    paths: [vendor/]
    namespaces: [kube-system]
  pools:
    - name: a100-16
      maximum: 2
      allocatable: {cpu: 95, memory: 1300Gi, nvidia.com/gpu: 16}
      labels: {pool: a100-16}
  poolsComplete: true
  armada:
    submission:
      maxTerminationGracePeriod: 10m
      allowedPriorityClassNames: {urgent: true}
