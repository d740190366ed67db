apiVersion: v1
kind: Node
metadata:
  name: gke-lab-l4-5e6f7a8b-x7k2
  labels: {cloud.google.com/gke-nodepool: l4, node.kubernetes.io/instance-type: g2-standard-24, topology.kubernetes.io/zone: us-central1-a,
    cloud.google.com/gke-accelerator: nvidia-l4, kubernetes.io/hostname: l4-0}
status:
  allocatable: {cpu: '23', memory: 85Gi, nvidia.com/gpu: 8, pods: 32}
  nodeInfo: {kubeletVersion: v1.35.1-gke.1000}
spec:
  taints:
  - {key: cloud.google.com/gke-queued, value: 'true', effect: NoSchedule}
---
apiVersion: autoscaling.x-k8s.io/v1
kind: ProvisioningRequest
metadata: {name: ready, namespace: default}
spec: {provisioningClassName: queued-provisioning.gke.io}
status:
  conditions:
  - {type: Provisioned, status: 'True', reason: Provisioned}
---
apiVersion: autoscaling.x-k8s.io/v1
kind: ProvisioningRequest
metadata: {name: queued, namespace: default}
spec: {provisioningClassName: queued-provisioning.gke.io}
status:
  conditions:
  - {type: Accepted, status: 'True', reason: SuccessfullyQueued}
  - {type: Provisioned, status: 'False', reason: ResourcePoolExhausted}
---
apiVersion: autoscaling.x-k8s.io/v1
kind: ProvisioningRequest
metadata: {name: failed, namespace: default}
spec: {provisioningClassName: queued-provisioning.gke.io}
status:
  conditions:
  - {type: Failed, status: 'True', reason: QuotaExceeded}
---
apiVersion: autoscaling.x-k8s.io/v1
kind: ProvisioningRequest
metadata: {name: expired, namespace: default}
spec: {provisioningClassName: queued-provisioning.gke.io}
status:
  conditions:
  - {type: Provisioned, status: 'True', reason: Provisioned}
  - {type: BookingExpired, status: 'True', reason: BookingExpired}
