apiVersion: v1
kind: Pod
metadata:
  name: leader
  labels: {kueue.x-k8s.io/queue-name: ml, kueue.x-k8s.io/pod-group-name: sized}
  annotations:
    kueue.x-k8s.io/pod-group-total-count: '2'
    kueue.x-k8s.io/podset-required-topology: kubernetes.io/hostname
    kueue.x-k8s.io/podset-group-name: replica
spec:
  restartPolicy: Never
  containers:
  - {name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: v1
kind: Pod
metadata:
  name: worker
  labels: {kueue.x-k8s.io/queue-name: ml, kueue.x-k8s.io/pod-group-name: sized}
  annotations:
    kueue.x-k8s.io/pod-group-total-count: '2'
    kueue.x-k8s.io/podset-required-topology: kubernetes.io/hostname
    kueue.x-k8s.io/podset-group-name: replica
spec:
  restartPolicy: Never
  containers:
  - {name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 2}}}
---
apiVersion: v1
kind: Pod
metadata:
  name: bare-leader
  labels: {kueue.x-k8s.io/queue-name: ml, kueue.x-k8s.io/pod-group-name: bare}
  annotations:
    kueue.x-k8s.io/pod-group-total-count: '2'
    kueue.x-k8s.io/podset-required-topology: kubernetes.io/hostname
    kueue.x-k8s.io/podset-group-name: replica
spec:
  restartPolicy: Never
  containers:
  - {name: main, image: 'trainer:1'}
---
apiVersion: v1
kind: Pod
metadata:
  name: bare-worker
  labels: {kueue.x-k8s.io/queue-name: ml, kueue.x-k8s.io/pod-group-name: bare}
  annotations:
    kueue.x-k8s.io/pod-group-total-count: '2'
    kueue.x-k8s.io/podset-required-topology: kubernetes.io/hostname
    kueue.x-k8s.io/podset-group-name: replica
spec:
  restartPolicy: Never
  containers:
  - {name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}
