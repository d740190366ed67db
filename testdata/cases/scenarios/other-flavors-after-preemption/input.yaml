apiVersion: v1
kind: Pod
metadata:
  annotations: {kueue.x-k8s.io/pod-group-total-count: '3', kueue.x-k8s.io/podset-preferred-topology: kubernetes.io/hostname}
  labels: {app: train, kueue.x-k8s.io/pod-group-name: now, kueue.x-k8s.io/priority-class: high, kueue.x-k8s.io/queue-name: queue0}
  name: now-0
  namespace: ml
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions:
          - key: pool
            operator: In
            values: [a]
        - matchExpressions:
          - key: pool
            operator: NotIn
            values: [a]
  containers:
  - image: trainer:1
    name: main
    resources:
      requests: {cpu: '1'}
  restartPolicy: Never
---
apiVersion: v1
kind: Pod
metadata:
  annotations: {kueue.x-k8s.io/pod-group-total-count: '3', kueue.x-k8s.io/podset-preferred-topology: kubernetes.io/hostname}
  labels: {app: train, kueue.x-k8s.io/pod-group-name: now, kueue.x-k8s.io/priority-class: high, kueue.x-k8s.io/queue-name: queue0}
  name: now-1
  namespace: ml
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions:
          - key: pool
            operator: In
            values: [a]
        - matchExpressions:
          - key: pool
            operator: NotIn
            values: [a]
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {nvidia.com/gpu: '2'}
      requests: {cpu: '8'}
  restartPolicy: Never
---
apiVersion: v1
kind: Pod
metadata:
  annotations: {kueue.x-k8s.io/pod-group-total-count: '3', kueue.x-k8s.io/podset-preferred-topology: kubernetes.io/hostname}
  labels: {app: train, kueue.x-k8s.io/pod-group-name: now, kueue.x-k8s.io/priority-class: high, kueue.x-k8s.io/queue-name: queue0}
  name: now-2
  namespace: ml
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions:
          - key: pool
            operator: In
            values: [a]
        - matchExpressions:
          - key: pool
            operator: NotIn
            values: [a]
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {nvidia.com/gpu: '2'}
      requests: {cpu: '8'}
  restartPolicy: Never
