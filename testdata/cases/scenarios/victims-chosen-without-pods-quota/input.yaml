apiVersion: v1
kind: Pod
metadata:
  annotations: {kueue.x-k8s.io/pod-group-total-count: '2', kueue.x-k8s.io/podset-required-topology: example.com/rack}
  labels: {app: train, kueue.x-k8s.io/pod-group-name: now, kueue.x-k8s.io/priority-class: high, kueue.x-k8s.io/queue-name: queue0}
  name: now-0
  namespace: ml
spec:
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {cpu: '1', nvidia.com/gpu: '1'}
      requests: {memory: 8Gi}
  restartPolicy: Never
  tolerations:
  - {key: dedicated, operator: Exists}
---
apiVersion: v1
kind: Pod
metadata:
  annotations: {kueue.x-k8s.io/pod-group-total-count: '2', kueue.x-k8s.io/podset-required-topology: example.com/rack}
  labels: {app: train, kueue.x-k8s.io/pod-group-name: now, kueue.x-k8s.io/priority-class: high, kueue.x-k8s.io/queue-name: queue0}
  name: now-1
  namespace: ml
spec:
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {nvidia.com/gpu: '2'}
  restartPolicy: Never
  tolerations:
  - {key: dedicated, operator: Exists}
