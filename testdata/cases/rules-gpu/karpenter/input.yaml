apiVersion: batch/v1
kind: Job
metadata: {name: evictable}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
