apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 8, nvidia.com/gpu: 1}}}
- {apiVersion: v1, kind: Node, metadata: {name: b}, status: {allocatable: {cpu: 8, nvidia.com/gpu: 1}}}
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: middle}, value: 50}
- apiVersion: v1
  kind: Pod
  metadata: {name: low}
  spec: {nodeName: a, priority: 0, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}
- apiVersion: v1
  kind: Pod
  metadata: {name: high}
  spec: {nodeName: b, priority: 100, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}
