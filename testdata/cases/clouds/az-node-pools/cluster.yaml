apiVersion: v1
kind: Node
metadata:
  name: aks-system-12345678-vmss000000
  labels:
    kubernetes.azure.com/agentpool: system
    kubernetes.azure.com/cluster: MC_ml_lab_eastus
    topology.kubernetes.io/region: eastus
status:
  allocatable: {cpu: 3860m, memory: 14Gi}
