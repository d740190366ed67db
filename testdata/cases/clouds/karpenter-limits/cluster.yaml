apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: default
spec:
  amiSelectorTerms: [{alias: al2023@latest}]
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: four
spec:
  limits: {nvidia.com/gpu: 4}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: node.kubernetes.io/instance-type, operator: In, values: ["p5.48xlarge"]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: twelve
spec:
  limits: {nvidia.com/gpu: 12}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: node.kubernetes.io/instance-type, operator: In, values: ["p5.48xlarge"]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: mixed
spec:
  limits: {nvidia.com/gpu: 12}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: karpenter.k8s.aws/instance-family, operator: In, values: ["g5"]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: two-nodes
spec:
  limits: {nodes: 2}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: karpenter.k8s.aws/instance-family, operator: In, values: ["g5"]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: used
spec:
  limits: {nvidia.com/gpu: 8}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: karpenter.k8s.aws/instance-family, operator: In, values: ["g5"]}
---
apiVersion: v1
kind: Node
metadata:
  name: small-1
  labels: {karpenter.sh/nodepool: used, node.kubernetes.io/instance-type: g5.12xlarge}
status:
  allocatable: {cpu: 47, memory: 170Gi, nvidia.com/gpu: 4}
---
apiVersion: v1
kind: Pod
metadata: {name: busy, namespace: default}
spec:
  nodeName: small-1
  containers: [{name: main, image: train:1, resources: {limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: varied
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: karpenter.k8s.aws/instance-family, operator: In, values: ["g5", "g6", "p5"], minValues: 3}
