apiVersion: v1
kind: Node
metadata: {name: a, labels: {karpenter.sh/nodepool: gpu}}
status: {allocatable: {cpu: 64, memory: 512Gi, ephemeral-storage: 1Ti, nvidia.com/gpu: 8}}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template: {spec: {}}
  disruption: {consolidationPolicy: WhenEmptyOrUnderutilized}
