apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: default
spec:
  amiSelectorTerms: [{alias: al2023@latest}]
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: large-disk
spec:
  amiSelectorTerms: [{alias: bottlerocket@latest}]
  blockDeviceMappings:
  - {deviceName: /dev/xvda, ebs: {volumeSize: 4Gi}}
  - {deviceName: /dev/xvdb, ebs: {volumeSize: 500Gi}}
  kubelet: {kubeReserved: {cpu: "1"}}
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: raid
spec:
  instanceStorePolicy: RAID0
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: small
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: node.kubernetes.io/instance-type, operator: In, values: ["g6.xlarge"]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: large-disk
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: large-disk}
      requirements:
      - {key: node.kubernetes.io/instance-type, operator: In, values: ["g6.xlarge"]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: raid
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: raid}
      requirements:
      - {key: node.kubernetes.io/instance-type, operator: In, values: ["p5.48xlarge"]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: no-class
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: not-given}
      requirements:
      - {key: node.kubernetes.io/instance-type, operator: In, values: ["g6.xlarge"]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: family
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: karpenter.k8s.aws/instance-family, operator: In, values: ["g5", "g6"]}
