apiVersion: batch/v1
kind: Job
metadata:
  name: steered
spec:
  manualSelector: true
  template:
    spec:
      containers:
      - name: main
        image: trainer:1.4
