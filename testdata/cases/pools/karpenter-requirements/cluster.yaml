apiVersion: v1
kind: Node
metadata:
  name: system-1
status:
  allocatable: {cpu: 4, memory: 16Gi}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: general}
spec:
  template:
    spec:
      requirements:
        - {key: karpenter.k8s.aws/instance-category, operator: In, values: ["c", "m", "r"]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: capped}
spec:
  template:
    spec:
      requirements:
        - {key: karpenter.k8s.aws/instance-gpu-count, operator: Lt, values: ["4"]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: pinned}
spec:
  template:
    spec:
      requirements:
        - {key: karpenter.k8s.aws/instance-gpu-count, operator: In, values: ["8"]}
        - {key: karpenter.k8s.aws/instance-cpu, operator: In, values: ["192"]}
        - {key: karpenter.k8s.aws/instance-memory, operator: In, values: ["2097152"]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: closed}
spec:
  limits: {cpu: 0}
  template:
    spec:
      requirements: []
