apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: names}
spec:
  profiles: [bacth]
  rules: {armada-grace-peroid: warn}
  exclude: {paths: ["[a"], namespaces: ["team-*"]}
  pools:
    - {name: h100, allocatable: {cpu: 96, gpu: 8}, labels: {model: a/b}, taints: [{key: gpu}]}
---
apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: settings}
spec:
  armada:
    submission:
      minTerminationGracePeriod: 10m
      maxOversubscriptionByResourceRequest: {cpu: 0.5}
      defaultJobTolerations: [{key: a, operator: exists}]
  kueue: {resources: {quotaCheckStrategy: Ignore}}
  webhook: {mode: Deny, namespaces: [{mode: Warn}]}
  admissionCheck: {retryDelaySeconds: 0}
  gpuHealth: {maxTainted: 120%}
---
apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: fine}
spec:
  profiles: [core]
  rules: {armada-zero-grace-period: off}
