apiVersion: v1
kind: Node
metadata: {name: a, labels: {pool: cpu}}
status: {allocatable: {cpu: 8, memory: 32Gi, ephemeral-storage: 100Gi, pods: 110}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: default}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: team}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
  validations:
  - expression: >-
      'team' in object.metadata.labels
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: team}
spec: {policyName: team, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: label.example.com}
webhooks:
- name: label.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {service: {namespace: tools, name: hook}}
  rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
  matchConditions: [{name: small, expression: "object.spec.containers[0].image == 'trainer:1'"}]
