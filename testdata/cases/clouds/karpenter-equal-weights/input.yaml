apiVersion: batch/v1
kind: Job
metadata:
  name: train
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 1
  completions: 1
  template:
    metadata:
      labels: {app: train}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources:
          requests: {cpu: 7, memory: 1Gi}
