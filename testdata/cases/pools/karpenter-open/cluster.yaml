apiVersion: v1
kind: Node
metadata:
  name: system-1
status:
  allocatable: {cpu: 4, memory: 16Gi}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: gpu}
spec:
  limits: {nvidia.com/gpu: 16}
  template:
    metadata: {labels: {team: ml}}
    spec:
      taints: [{key: gpu, effect: NoSchedule}]
      requirements:
        - {key: karpenter.sh/capacity-type, operator: In, values: ["spot", "on-demand"]}
