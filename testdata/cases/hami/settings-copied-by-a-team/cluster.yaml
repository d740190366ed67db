apiVersion: v1
kind: Node
metadata:
  name: t4
  annotations: {hami.io/node-nvidia-register: '[{"id":"GPU-t4-0","count":10,"devmem":16000,"devcore":100,"type":"NVIDIA-Tesla
      T4","numa":0,"mode":"hami-core","health":true}]'}
status:
  allocatable: {cpu: 64, memory: 256Gi, nvidia.com/gpu: 10}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: hami-webhook}
webhooks:
- name: vgpu.hami.io
  namespaceSelector:
    matchExpressions:
    - key: hami.io/webhook
      operator: NotIn
      values: [ignore]
  objectSelector:
    matchExpressions:
    - key: hami.io/webhook
      operator: NotIn
      values: [ignore]
  rules:
  - apiGroups: ['']
    apiVersions: [v1]
    operations: [CREATE]
    resources: [pods]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: hami-scheduler-device, namespace: kube-system}
data: {device-config.yaml: 'nvidia: {memoryFactor: 1024}'}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: hami-scheduler-device, namespace: a-team}
data: {device-config.yaml: 'nvidia: {memoryFactor: 4096}'}
