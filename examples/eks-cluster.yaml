# One node of an EKS node group. The cluster does not show whether another group could add a GPU node.
apiVersion: v1
kind: Node
metadata:
  name: cpu-1
  labels: {eks.amazonaws.com/nodegroup: general}
status:
  allocatable: {cpu: 15890m, memory: 58Gi, ephemeral-storage: 180Gi, pods: 110}
