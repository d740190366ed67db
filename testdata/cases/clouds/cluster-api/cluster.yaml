apiVersion: v1
kind: Node
metadata:
  name: worker-1
  labels: {role: cpu}
  annotations: {cluster.x-k8s.io/machine: cpu-7fk2d-x9m4p}
status:
  allocatable: {cpu: 8, memory: 30Gi}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: cpu
  namespace: lab
  annotations:
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "2"
spec: {clusterName: lab, replicas: 1}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: gpu
  namespace: lab
  annotations:
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "2"
    capacity.cluster-autoscaler.kubernetes.io/cpu: "32"
    capacity.cluster-autoscaler.kubernetes.io/memory: "256Gi"
    capacity.cluster-autoscaler.kubernetes.io/gpu-count: "4"
    capacity.cluster-autoscaler.kubernetes.io/gpu-type: "nvidia.com/gpu"
    capacity.cluster-autoscaler.kubernetes.io/labels: "role=gpu"
    capacity.cluster-autoscaler.kubernetes.io/taints: "dedicated=gpu:NoSchedule"
spec: {clusterName: lab, replicas: 0}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: unsized
  namespace: lab
  annotations:
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "2"
    capacity.cluster-autoscaler.kubernetes.io/labels: "role=other"
    capacity.cluster-autoscaler.kubernetes.io/taints: "other=yes:NoSchedule"
spec: {clusterName: lab, replicas: 0}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: larger
  namespace: elsewhere
  annotations:
    cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "9"
    capacity.cluster-autoscaler.kubernetes.io/cpu: "32"
    capacity.cluster-autoscaler.kubernetes.io/memory: "256Gi"
    capacity.cluster-autoscaler.kubernetes.io/gpu-count: "8"
    capacity.cluster-autoscaler.kubernetes.io/gpu-type: "nvidia.com/gpu"
spec: {clusterName: elsewhere, replicas: 1}
