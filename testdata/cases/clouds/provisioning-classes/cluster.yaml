apiVersion: v1
kind: Node
metadata:
  name: gke-lab-l4-5e6f7a8b-x7k2
  labels: {cloud.google.com/gke-nodepool: l4, node.kubernetes.io/instance-type: g2-standard-24, topology.kubernetes.io/zone: us-central1-a,
    cloud.google.com/gke-accelerator: nvidia-l4, kubernetes.io/hostname: l4-0}
status:
  allocatable: {cpu: '23', memory: 85Gi, nvidia.com/gpu: 2, pods: 32}
  nodeInfo: {kubeletVersion: v1.35.1-gke.1000}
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
kind: Topology
metadata: {name: hosts}
spec:
  levels:
  - {nodeLabel: kubernetes.io/hostname}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: tas}
spec:
  topologyName: hosts
  nodeLabels: {cloud.google.com/gke-accelerator: nvidia-l4}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: plain, namespace: default}
spec: {clusterQueue: plain}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: plain}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu, nvidia.com/gpu]
    flavors:
    - name: any
      resources:
      - {name: cpu, nominalQuota: 500}
      - {name: nvidia.com/gpu, nominalQuota: 200}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: check, namespace: default}
spec: {clusterQueue: check}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: check}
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
    - {name: check}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata: {name: check}
spec:
  controllerName: kueue.x-k8s.io/provisioning-request
  parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: check}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ProvisioningRequestConfig
metadata: {name: check}
spec: {provisioningClassName: check-capacity.autoscaling.x-k8s.io}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: atomic, namespace: default}
spec: {clusterQueue: atomic}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: atomic}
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
    - {name: atomic}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata: {name: atomic}
spec:
  controllerName: kueue.x-k8s.io/provisioning-request
  parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: atomic}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ProvisioningRequestConfig
metadata: {name: atomic}
spec: {provisioningClassName: best-effort-atomic-scale-up.autoscaling.x-k8s.io}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: tas, namespace: default}
spec: {clusterQueue: tas}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: tas}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu, nvidia.com/gpu]
    flavors:
    - name: tas
      resources:
      - {name: cpu, nominalQuota: 500}
      - {name: nvidia.com/gpu, nominalQuota: 200}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: tas-atomic, namespace: default}
spec: {clusterQueue: tas-atomic}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: tas-atomic}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [cpu, nvidia.com/gpu]
    flavors:
    - name: tas
      resources:
      - {name: cpu, nominalQuota: 500}
      - {name: nvidia.com/gpu, nominalQuota: 200}
  admissionChecksStrategy:
    admissionChecks:
    - {name: tas-atomic}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata: {name: tas-atomic}
spec:
  controllerName: kueue.x-k8s.io/provisioning-request
  parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: tas-atomic}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ProvisioningRequestConfig
metadata: {name: tas-atomic}
spec: {provisioningClassName: best-effort-atomic-scale-up.autoscaling.x-k8s.io}
