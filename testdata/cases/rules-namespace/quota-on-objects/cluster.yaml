apiVersion: v1
kind: Node
metadata:
  name: a
  labels: {kubernetes.io/hostname: a}
status:
  allocatable: {cpu: 16, memory: 64Gi, pods: 110, nvidia.com/gpu: 8}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: objects, namespace: ml}
spec: {hard: {count/jobs.batch: 2, count/deployments.apps: 0}}
status: {used: {count/jobs.batch: 2}}
