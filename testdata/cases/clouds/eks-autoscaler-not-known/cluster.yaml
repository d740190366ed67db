apiVersion: v1
kind: Node
metadata:
  name: ip-10-0-1-5.ec2.internal
  labels:
    eks.amazonaws.com/nodegroup: system
    topology.kubernetes.io/region: us-east-1
    topology.kubernetes.io/zone: us-east-1a
    node.kubernetes.io/instance-type: m5.large
    alpha.eksctl.io/cluster-name: lab
status:
  allocatable: {cpu: 1930m, memory: 6Gi}
