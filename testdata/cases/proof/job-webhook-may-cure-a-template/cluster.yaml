apiVersion: v1
kind: Node
metadata: {name: n1}
status:
  nodeInfo: {kubeletVersion: v1.36.3}
  allocatable: {cpu: 64, memory: 64Gi, pods: 110}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: policies-jobs}
webhooks:
- name: defaults.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {service: {namespace: system, name: policies-webhook}}
  rules: [{apiGroups: ["batch"], apiVersions: [v1], operations: [CREATE], resources: [jobs]}]
