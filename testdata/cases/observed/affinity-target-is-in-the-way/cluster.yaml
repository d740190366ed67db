apiVersion: v1
kind: Node
metadata:
  name: n0
  labels: {pool: a, kubernetes.io/hostname: n0}
status:
  allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 2, pods: 110}
  conditions: [{type: Ready, status: 'True'}]
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 500
---
apiVersion: v1
kind: Pod
metadata: {name: cache, namespace: default, labels: {app: cache}}
spec:
  nodeName: n0
  containers: [{name: main, image: 'cache:1', resources: {limits: {nvidia.com/gpu: 1}}}]
