apiVersion: batch/v1
kind: Job
metadata:
  name: sixteen
  annotations: {willrun.dev/gang: 'true'}
spec:
  parallelism: 16
  completions: 16
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: 'registry.example.com/train:1'}
