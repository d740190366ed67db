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
  name: a-light
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: node.kubernetes.io/instance-type, operator: In, values: ["g5.xlarge"]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: b-heavy
spec:
  weight: 10
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: node.kubernetes.io/instance-type, operator: In, values: ["g6.xlarge"]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: broken
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: node.kubernetes.io/instance-type, operator: In, values: ["p5.48xlarge"]}
status:
  conditions: [{type: Ready, status: "False", reason: NodeClassNotReady}]
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: starting
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: node.kubernetes.io/instance-type, operator: In, values: ["g5.12xlarge"]}
status:
  conditions: [{type: Ready, status: "Unknown", reason: AwaitingReconciliation}]
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: static-none
spec:
  replicas: 0
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: node.kubernetes.io/instance-type, operator: In, values: ["g6e.48xlarge"]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: static-two
spec:
  replicas: 2
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: node.kubernetes.io/instance-type, operator: In, values: ["g6.12xlarge"]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: sliced
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      startupTaints: [{key: agent, effect: NoSchedule}]
      requirements:
      - {key: karpenter.k8s.aws/instance-family, operator: In, values: ["p4d", "p4de"]}
---
apiVersion: karpenter.sh/v1alpha1
kind: NodeOverlay
metadata: {name: mig}
spec:
  requirements: [{key: karpenter.k8s.aws/instance-family, operator: In, values: [p4d]}]
  capacity: {nvidia.com/mig-1g.5gb: 56}
status:
  conditions: [{type: Ready, status: "True", reason: Ready}]
---
apiVersion: karpenter.sh/v1alpha1
kind: NodeOverlay
metadata: {name: untried}
spec:
  requirements: [{key: karpenter.k8s.aws/instance-family, operator: In, values: [p4de]}]
  capacity: {nvidia.com/mig-1g.10gb: 56}
