apiVersion: v1
kind: Node
metadata:
  name: system
  labels: {topology.kubernetes.io/region: us-west-2, topology.kubernetes.io/zone: us-west-2a}
status:
  allocatable: {cpu: 1, memory: 2Gi}
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: default
spec:
  amiSelectorTerms: [{alias: al2023@latest}]
status:
  subnets: [{zone: us-west-2a}, {zone: us-west-2b}]
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: gpu
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: karpenter.k8s.aws/instance-category, operator: In, values: ["g"]}
      - {key: karpenter.k8s.aws/instance-generation, operator: Gte, values: ["5"]}
      - {key: team, operator: Exists}
      - {key: tier, operator: Gt, values: ["2"]}
