apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: default
spec:
  amiSelectorTerms: [{alias: al2023@latest}]
status:
  subnets: [{zone: north-1a}, {zone: north-1b}, {zone: north-1c}]
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: near
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: node.kubernetes.io/instance-type, operator: In, values: [m5.2xlarge]}
      - {key: topology.kubernetes.io/zone, operator: In, values: [north-1c, north-1d]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: far
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: node.kubernetes.io/instance-type, operator: In, values: [m5.2xlarge]}
      - {key: topology.kubernetes.io/zone, operator: In, values: [north-1d]}
