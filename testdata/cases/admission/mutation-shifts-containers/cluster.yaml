apiVersion: v1
kind: Node
metadata: {name: a, labels: {pool: cpu}}
status: {allocatable: {cpu: 8, memory: 32Gi, ephemeral-storage: 100Gi, pods: 110}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: default}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata: {name: agent}
spec:
  matchConstraints:
    resourceRules: [{apiGroups: [batch], apiVersions: [v1], operations: [CREATE], resources: [jobs]}]
  reinvocationPolicy: Never
  mutations:
  - patchType: JSONPatch
    jsonPatch:
      expression: >-
        [JSONPatch{op: 'add', path: '/spec/template/spec/containers/0',
        value: Object.spec.template.spec.containers{name: 'agent', image: 'agent:1'}}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata: {name: agent}
spec: {policyName: agent}
