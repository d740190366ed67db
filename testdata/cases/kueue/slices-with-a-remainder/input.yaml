apiVersion: batch/v1
kind: Job
metadata:
  name: odd
  labels: {kueue.x-k8s.io/queue-name: gpu}
  annotations: {willrun.dev/gang: 'true'}
spec:
  parallelism: 3
  completions: 3
  template:
    metadata:
      annotations: {kueue.x-k8s.io/podset-slice-required-topology: rack, kueue.x-k8s.io/podset-slice-size: '2'}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources:
          limits: {nvidia.com/gpu: 1}
