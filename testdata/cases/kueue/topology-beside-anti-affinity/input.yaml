apiVersion: batch/v1
kind: Job
metadata:
  name: all-nodes
  labels: {kueue.x-k8s.io/queue-name: ml}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}
      nodeSelector: {pool: a}
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: some-nodes
  labels: {kueue.x-k8s.io/queue-name: ml}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}
      nodeSelector: {pool: b}
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: no-node
  labels: {kueue.x-k8s.io/queue-name: ml}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}
      nodeSelector: {pool: c}
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}
