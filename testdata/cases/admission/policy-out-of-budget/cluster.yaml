apiVersion: v1
kind: Node
metadata: {name: a, labels: {pool: cpu}}
status: {allocatable: {cpu: 8, memory: 32Gi, ephemeral-storage: 100Gi, pods: 110}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: default}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: slow}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
  validations:
  - expression: >-
      variables.ten.all(a, variables.ten.all(b, variables.ten.all(c, variables.ten.all(d,
      variables.ten.all(e, variables.ten.all(f, a + b + c + d + e + f >= 0))))))
  variables: [{name: ten, expression: '[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]'}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: slow}
spec: {policyName: slow, validationActions: [Deny]}
