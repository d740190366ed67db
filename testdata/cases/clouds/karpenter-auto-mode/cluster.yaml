apiVersion: eks.amazonaws.com/v1
kind: NodeClass
metadata: {name: default}
spec:
  ephemeralStorage: {size: 200Gi}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: general-purpose
spec:
  template:
    spec:
      nodeClassRef: {group: eks.amazonaws.com, kind: NodeClass, name: default}
      requirements:
      - {key: eks.amazonaws.com/instance-category, operator: In, values: ["c", "m", "r"]}
      - {key: eks.amazonaws.com/instance-generation, operator: Gt, values: ["4"]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: gpu
spec:
  template:
    spec:
      nodeClassRef: {group: eks.amazonaws.com, kind: NodeClass, name: default}
      requirements:
      - {key: eks.amazonaws.com/instance-family, operator: In, values: ["g6e"]}
