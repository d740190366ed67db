apiVersion: v1
kind: Node
metadata: {name: a}
status: {allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 1}}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: top}, value: 1000}
---
apiVersion: v1
kind: Pod
metadata: {name: preemptor}
spec: {priority: 100, containers: [{name: main, resources: {limits: {nvidia.com/gpu: 1}}}]}
status: {phase: Pending, nominatedNodeName: a}
