apiVersion: batch/v1
kind: Job
metadata:
  annotations: {willrun.dev/gang: 'true'}
  labels: {kueue.x-k8s.io/priority-class: normal, kueue.x-k8s.io/queue-name: queue0}
  name: now
  namespace: ml
spec:
  completions: 4
  parallelism: 4
  template:
    metadata:
      labels: {app: train}
    spec:
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels: {app: train}
            namespaces: [ml, neighbours]
            topologyKey: kubernetes.io/hostname
      containers:
      - image: trainer:1
        name: main
        resources:
          limits: {nvidia.com/gpu: '1'}
          requests: {cpu: '1', memory: 8Gi}
      priorityClassName: patient
      restartPolicy: Never
