apiVersion: v1
kind: Node
metadata:
  name: system-1
  resourceVersion: "7"
status:
  allocatable: {cpu: 4, memory: 16Gi}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: nodepools.karpenter.sh}
spec:
  group: karpenter.sh
  names: {kind: NodePool, plural: nodepools}
  scope: Cluster
