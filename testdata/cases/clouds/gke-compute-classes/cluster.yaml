apiVersion: v1
kind: Node
metadata:
  name: gke-lab-default-1a2b3c4d-x7k2
  labels: {cloud.google.com/gke-nodepool: default, node.kubernetes.io/instance-type: e2-standard-4, topology.kubernetes.io/zone: us-central1-a}
status:
  allocatable: {cpu: 3920m, memory: 13Gi, pods: 32}
  nodeInfo: {kubeletVersion: v1.35.1-gke.1000}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-status, namespace: kube-system}
data:
  status: |
    nodeGroups:
    - name: https://www.googleapis.com/compute/v1/projects/lab/zones/us-central1-a/instanceGroups/gke-lab-default-1a2b3c4d-grp
      health: {maxSize: 1}
---
apiVersion: cloud.google.com/v1
kind: ComputeClass
metadata: {name: train}
spec:
  priorities:
  - gpu: {type: nvidia-l4, count: 2}
    spot: true
  - machineType: a3-highgpu-8g
    gpu: {type: nvidia-h100-80gb, count: 8}
    flexStart: {enabled: true}
  nodePoolAutoCreation: {enabled: true}
---
apiVersion: cloud.google.com/v1
kind: ComputeClass
metadata: {name: small}
spec:
  priorities:
  - {machineType: n4-standard-8}
  nodePoolAutoCreation: {enabled: true}
---
apiVersion: cloud.google.com/v1
kind: ComputeClass
metadata: {name: anyway}
spec:
  priorities:
  - {machineType: n4-standard-8}
  nodePoolAutoCreation: {enabled: true}
  whenUnsatisfiable: ScaleUpAnyway
---
apiVersion: cloud.google.com/v1
kind: ComputeClass
metadata: {name: large}
spec:
  priorities:
  - {machineFamily: c4, minCores: 48}
  nodePoolAutoCreation: {enabled: true}
---
apiVersion: cloud.google.com/v1
kind: ComputeClass
metadata: {name: manual}
spec:
  priorities:
  - {machineFamily: n4}
---
apiVersion: cloud.google.com/v1
kind: ComputeClass
metadata: {name: newer}
spec:
  priorities:
  - {machineType: n9-standard-8}
  nodePoolAutoCreation: {enabled: true}
---
apiVersion: cloud.google.com/v1
kind: ComputeClass
metadata: {name: tainted}
spec:
  priorities:
  - {machineFamily: n2}
  nodePoolAutoCreation: {enabled: true}
  nodePoolConfig:
    nodeLabels: {team: speech}
    taints:
    - {key: team, value: speech, effect: NoSchedule}
---
apiVersion: cloud.google.com/v1
kind: ComputeClass
metadata: {name: slice}
spec:
  priorities:
  - tpu: {type: tpu-v6e-slice, count: 4, topology: 4x4}
  nodePoolAutoCreation: {enabled: true}
