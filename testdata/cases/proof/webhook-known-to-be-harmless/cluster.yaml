apiVersion: v1
kind: Node
metadata: {name: a}
spec: {taints: [{key: dedicated, effect: NoSchedule}]}
status: {allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 2}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: iam-for-pods.amazonaws.com}
webhooks:
- name: iam-for-pods.amazonaws.com
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: defaults.example.com}
webhooks:
- name: defaults.example.com
  rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]
  namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: other}}
