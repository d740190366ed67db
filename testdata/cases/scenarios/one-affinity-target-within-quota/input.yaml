apiVersion: batch/v1
kind: Job
metadata: {name: now, namespace: ml}
spec:
  completions: 1
  parallelism: 1
  template:
    metadata:
      labels: {app: train}
    spec:
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels: {app: cache}
            topologyKey: kubernetes.io/hostname
      containers:
      - image: trainer:1
        name: main
        ports:
        - {containerPort: 8080, hostPort: 8080}
        resources:
          limits: {cpu: '1', nvidia.com/gpu: '2'}
          requests: {memory: 4Gi}
      priorityClassName: low
      restartPolicy: Never
