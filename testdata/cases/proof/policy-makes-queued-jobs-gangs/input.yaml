apiVersion: batch/v1
kind: Job
metadata: {name: queued, labels: {kueue.x-k8s.io/queue-name: q}}
spec:
  parallelism: 4
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: not-queued}
spec:
  parallelism: 4
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer
        resources: {limits: {nvidia.com/gpu: 1}}
