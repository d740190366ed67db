apiVersion: batch/v1
kind: Job
metadata:
  name: too-large
  labels: {kueue.x-k8s.io/queue-name: team}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: train:1
        resources:
          limits: {cpu: 16}
