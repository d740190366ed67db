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
