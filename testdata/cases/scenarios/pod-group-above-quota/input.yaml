apiVersion: v1
kind: Pod
metadata:
  annotations: {kueue.x-k8s.io/pod-group-total-count: '3'}
  labels: {app: train, kueue.x-k8s.io/pod-group-name: s498-now, kueue.x-k8s.io/priority-class: normal, kueue.x-k8s.io/queue-name: s498-queue0,
    scenario: s498, submission: s498-now}
  name: s498-now-0
  namespace: s498
spec:
  affinity: {}
  automountServiceAccountToken: false
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {nvidia.com/gpu: '1'}
      requests: {cpu: '1', memory: 8Gi}
  nodeSelector: {scenario: s498}
  restartPolicy: Never
  terminationGracePeriodSeconds: 0
  tolerations:
  - {key: dedicated, operator: Exists}
---
apiVersion: v1
kind: Pod
metadata:
  annotations: {kueue.x-k8s.io/pod-group-total-count: '3'}
  labels: {app: train, kueue.x-k8s.io/pod-group-name: s498-now, kueue.x-k8s.io/priority-class: normal, kueue.x-k8s.io/queue-name: s498-queue0,
    scenario: s498, submission: s498-now}
  name: s498-now-1
  namespace: s498
spec:
  affinity: {}
  automountServiceAccountToken: false
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {nvidia.com/gpu: '8'}
      requests: {cpu: '1'}
  nodeSelector: {scenario: s498}
  restartPolicy: Never
  terminationGracePeriodSeconds: 0
  tolerations:
  - {key: dedicated, operator: Exists}
---
apiVersion: v1
kind: Pod
metadata:
  annotations: {kueue.x-k8s.io/pod-group-total-count: '3'}
  labels: {app: train, kueue.x-k8s.io/pod-group-name: s498-now, kueue.x-k8s.io/priority-class: normal, kueue.x-k8s.io/queue-name: s498-queue0,
    scenario: s498, submission: s498-now}
  name: s498-now-2
  namespace: s498
spec:
  affinity: {}
  automountServiceAccountToken: false
  containers:
  - image: trainer:1
    name: main
    resources:
      limits: {nvidia.com/gpu: '8'}
      requests: {cpu: '1'}
  nodeSelector: {scenario: s498}
  restartPolicy: Never
  terminationGracePeriodSeconds: 0
  tolerations:
  - {key: dedicated, operator: Exists}
