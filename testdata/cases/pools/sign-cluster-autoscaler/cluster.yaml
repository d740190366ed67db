apiVersion: v1
kind: Node
metadata:
  name: system-1
status:
  allocatable: {cpu: 4, memory: 16Gi}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-status, namespace: kube-system}
