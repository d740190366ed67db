apiVersion: v1
kind: Node
metadata:
  name: ip-1
  labels: {eks.amazonaws.com/nodegroup: a10, node.kubernetes.io/instance-type: g5.12xlarge}
status:
  allocatable: {cpu: 47, memory: 170Gi, nvidia.com/gpu: 4}
---
apiVersion: v1
kind: Node
metadata:
  name: ip-2
  labels: {eks.amazonaws.com/nodegroup: a10-large, node.kubernetes.io/instance-type: g5.48xlarge}
status:
  allocatable: {cpu: 190, memory: 700Gi, nvidia.com/gpu: 8}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: spare}
value: -100
---
apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-status, namespace: autoscaling}
data:
  status: |
    autoscalerStatus: Running
    nodeGroups:
    - name: eks-a10-a2c4e6f8-1b3d-5f70-9a1c-3e5f7a9b1d2f
      health: {status: Healthy, cloudProviderTarget: 1, minSize: 0, maxSize: 3, nodeCounts: {registered: {total: 1, ready: 1}}}
      scaleUp: {status: Backoff, backoffInfo: {errorCode: OutOfResource.placeholder-cannot-be-fulfilled}}
    - name: eks-a10-large-a2c4e6f8-1b3d-5f70-9a1c-3e5f7a9b1d2f
      health: {status: Healthy, cloudProviderTarget: 1, minSize: 0, maxSize: 1, nodeCounts: {registered: {total: 1, ready: 1}}}
    - name: switched-off
      health: {status: Healthy, cloudProviderTarget: 0, minSize: 0, maxSize: 0, nodeCounts: {registered: {total: 0, ready: 0}}}
