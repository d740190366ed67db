apiVersion: v1
kind: Pod
metadata:
  name: a-leader
  labels: {kueue.x-k8s.io/queue-name: ml, kueue.x-k8s.io/pod-group-name: a}
  annotations:
    kueue.x-k8s.io/pod-group-total-count: '2'
spec:
  restartPolicy: Never
  containers:
  - {name: main, image: 'trainer:1', resources: {limits: {cpu: 1, nvidia.com/gpu: 2}}}
  nodeSelector: {pool: a}
---
apiVersion: v1
kind: Pod
metadata:
  name: a-worker
  labels: {kueue.x-k8s.io/queue-name: ml, kueue.x-k8s.io/pod-group-name: a}
  annotations:
    kueue.x-k8s.io/pod-group-total-count: '2'
spec:
  restartPolicy: Never
  containers:
  - {name: main, image: 'trainer:1', resources: {limits: {cpu: 1, nvidia.com/gpu: 4}}}
  nodeSelector: {pool: a}
---
apiVersion: v1
kind: Pod
metadata:
  name: b-leader
  labels: {kueue.x-k8s.io/queue-name: ml, kueue.x-k8s.io/pod-group-name: b}
  annotations:
    kueue.x-k8s.io/pod-group-total-count: '2'
spec:
  restartPolicy: Never
  containers:
  - {name: main, image: 'trainer:1', resources: {limits: {cpu: 1, nvidia.com/gpu: 2}}}
  nodeSelector: {pool: b}
---
apiVersion: v1
kind: Pod
metadata:
  name: b-worker
  labels: {kueue.x-k8s.io/queue-name: ml, kueue.x-k8s.io/pod-group-name: b}
  annotations:
    kueue.x-k8s.io/pod-group-total-count: '2'
spec:
  restartPolicy: Never
  containers:
  - {name: main, image: 'trainer:1', resources: {limits: {cpu: 1, nvidia.com/gpu: 4}}}
  nodeSelector: {pool: b}
