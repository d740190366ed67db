apiVersion: v1
kind: Node
metadata:
  name: aks-system-12345678-vmss000000
  labels: {kubernetes.azure.com/agentpool: system}
status:
  allocatable: {cpu: 4, memory: 12Gi}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-status, namespace: kube-system}
data:
  status: |
    autoscalerStatus: Running
    nodeGroups:
    - name: aks-system-12345678-vmss
      health: {status: Healthy, cloudProviderTarget: 1, minSize: 0, maxSize: 3, nodeCounts: {registered: {total: 1, ready: 1}}}
    - name: aks-gpu-87654321-vmss
      health: {status: Healthy, cloudProviderTarget: 0, minSize: 0, maxSize: 2, nodeCounts: {registered: {total: 0, ready: 0}}}
