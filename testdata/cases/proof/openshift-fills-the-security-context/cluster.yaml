apiVersion: v1
kind: Node
metadata: {name: a, labels: {node.openshift.io/os_id: rhel}}
status: {allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 2}}
---
apiVersion: v1
kind: Namespace
metadata:
  name: default
  labels: {pod-security.kubernetes.io/enforce: restricted}
  annotations: {openshift.io/sa.scc.uid-range: 1000740000/10000}
