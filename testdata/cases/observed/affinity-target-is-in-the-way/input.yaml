apiVersion: v1
kind: Pod
metadata: {name: whole-node}
spec:
  priorityClassName: high
  containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 2}}}]
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: cache}}}
---
apiVersion: v1
kind: Pod
metadata: {name: beside}
spec:
  priorityClassName: high
  containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: cache}}}
