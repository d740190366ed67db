apiVersion: batch/v1
kind: Job
metadata:
  labels: {kueue.x-k8s.io/queue-name: queue0}
  name: now
  namespace: ml
spec:
  completions: 2
  parallelism: 4
  template:
    metadata:
      annotations: {kueue.x-k8s.io/podset-required-topology: kubernetes.io/hostname}
      labels: {app: train}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels: {app: web}
            namespaceSelector: {}
            topologyKey: kubernetes.io/hostname
      containers:
      - image: trainer:1
        name: main
        resources:
          limits: {cpu: '1', example.com/accelerator: '2'}
          requests: {example.com/accelerator: '2', memory: 8Gi}
      restartPolicy: Never
      tolerations:
      - {key: dedicated, operator: Exists}
