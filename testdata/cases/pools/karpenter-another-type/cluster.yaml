apiVersion: v1
kind: Node
metadata:
  name: gpu-1
  labels: {karpenter.sh/nodepool: gpu, node.kubernetes.io/instance-type: g5.12xlarge, karpenter.sh/capacity-type: spot}
status:
  allocatable: {cpu: 48, memory: 180Gi, nvidia.com/gpu: 4}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template:
    spec:
      requirements:
        - {key: node.kubernetes.io/instance-type, operator: In, values: ["g5.12xlarge", "g5.48xlarge"]}
