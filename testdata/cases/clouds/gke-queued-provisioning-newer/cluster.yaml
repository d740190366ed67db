apiVersion: v1
kind: Node
metadata:
  name: gke-lab-l4-5e6f7a8b-x7k2
  labels: {cloud.google.com/gke-nodepool: l4, node.kubernetes.io/instance-type: g2-standard-24, topology.kubernetes.io/zone: us-central1-a,
    cloud.google.com/gke-accelerator: nvidia-l4, kubernetes.io/hostname: l4-0}
status:
  allocatable: {cpu: '23', memory: 85Gi, nvidia.com/gpu: 2, pods: 32}
  nodeInfo: {kubeletVersion: v1.36.1-gke.1000}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: cluster-autoscaler-status, namespace: kube-system}
data:
  status: |
    nodeGroups:
    - name: https://www.googleapis.com/compute/v1/projects/lab/zones/us-central1-a/instanceGroups/gke-lab-l4-5e6f7a8b-grp
      health: {maxSize: 8}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: any}
spec: {}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: queued, namespace: default}
spec: {clusterQueue: queued}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: queued}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu, nvidia.com/gpu]
    flavors:
    - name: any
      resources:
      - {name: cpu, nominalQuota: 500}
      - {name: nvidia.com/gpu, nominalQuota: 200}
  admissionChecksStrategy:
    admissionChecks:
    - {name: queued}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata: {name: queued}
spec:
  controllerName: kueue.x-k8s.io/provisioning-request
  parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: queued}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ProvisioningRequestConfig
metadata: {name: queued}
spec:
  provisioningClassName: queued-provisioning.gke.io
  managedResources: [nvidia.com/gpu]
