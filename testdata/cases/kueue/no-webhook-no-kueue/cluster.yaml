apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata: {name: a, resourceVersion: "7"}
  status:
    allocatable: {cpu: 8, memory: 32Gi}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata: {name: services, resourceVersion: "8"}
  webhooks:
  - name: services.example.com
    rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [services]}]
