apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: default}
spec:
  kinds:
  - apiVersion: example.com/v1
    kind: Simulation
    together: true
    podSets:
    - podSpec: spec.coordinator
    - template: spec.roles[*].template
      count: {path: 'spec.roles[*].replicas'}
      multiplier: {path: spec.hosts}
      minimum: {path: 'spec.roles[*].minReplicas'}
