apiVersion: v1
kind: Node
metadata: {name: n1}
status:
  nodeInfo: {kubeletVersion: v1.36.3}
  allocatable: {cpu: 64, memory: 64Gi, pods: 110, hugepages-2Mi: 1Gi}
---
apiVersion: v1
kind: Namespace
metadata: {name: restricted, labels: {pod-security.kubernetes.io/enforce: restricted}}
---
apiVersion: v1
kind: Namespace
metadata: {name: quota}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: compute, namespace: quota}
spec: {hard: {requests.cpu: 100}}
---
apiVersion: v1
kind: Namespace
metadata: {name: bounded}
---
apiVersion: v1
kind: LimitRange
metadata: {name: bounds, namespace: bounded}
spec: {limits: [{type: Pod, max: {cpu: 4}}]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: policies-pods}
webhooks:
- name: iam-for-pods.amazonaws.com
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {service: {namespace: system, name: policies-webhook}}
  rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: kueue-jobs}
webhooks:
- name: mjob.kb.io
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig: {service: {namespace: system, name: kueue-webhook}}
  rules: [{apiGroups: ["batch"], apiVersions: [v1], operations: [CREATE], resources: [jobs]}]
