apiVersion: v1
kind: Node
metadata: {name: a, labels: {kubernetes.io/hostname: a}}
status: {allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 8}}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: gpus, namespace: default}, spec: {hard: {requests.nvidia.com/gpu: 4}}}
---
apiVersion: v1
kind: Pod
metadata: {name: cache, namespace: default, labels: {app: cache}}
spec:
  nodeName: a
  containers: [{name: main, image: 'cache:1', resources: {limits: {nvidia.com/gpu: 4}}}]
