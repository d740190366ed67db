apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-status, namespace: kube-system}
data:
  status: |
    nodeGroups:
    - name: https://www.googleapis.com/compute/v1/projects/lab/zones/us-central1-a/instanceGroups/gk3-lab-pool-1-1a2b3c4d-grp
      health: {maxSize: 1000}
---
apiVersion: cloud.google.com/v1
kind: ComputeClass
metadata: {name: autopilot}
spec:
  priorities:
  - {podFamily: general-purpose}
  nodePoolAutoCreation: {enabled: true}
  autopilot: {enabled: true}
