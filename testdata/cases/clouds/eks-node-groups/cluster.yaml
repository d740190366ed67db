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
---
apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-status, namespace: kube-system}
data:
  status: |
    autoscalerStatus: Running
    nodeGroups:
    - name: eks-system-12c4a5b6-1111-2222-3333-444455556666
      health: {status: Healthy, cloudProviderTarget: 1, minSize: 0, maxSize: 2, nodeCounts: {registered: {total: 1, ready: 1}}}
    - name: eks-p5-12c4a5b6-1111-2222-3333-444455556666
      health: {status: Healthy, cloudProviderTarget: 0, minSize: 0, maxSize: 2, nodeCounts: {registered: {total: 0, ready: 0}}}
      scaleUp: {status: Backoff, backoffInfo: {errorCode: OutOfResource}}
    - name: eks-mixed-12c4a5b6-1111-2222-3333-444455556666
      health: {status: Healthy, cloudProviderTarget: 0, minSize: 0, maxSize: 4, nodeCounts: {registered: {total: 0, ready: 0}}}
    - name: eks-hidden-12c4a5b6-1111-2222-3333-444455556666
      health: {status: Healthy, cloudProviderTarget: 0, minSize: 0, maxSize: 1, nodeCounts: {registered: {total: 0, ready: 0}}}
