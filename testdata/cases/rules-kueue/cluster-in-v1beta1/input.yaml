apiVersion: batch/v1
kind: Job
metadata:
  name: borrows
  labels: {kueue.x-k8s.io/queue-name: research}
spec:
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 5}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: waits
  labels: {kueue.x-k8s.io/queue-name: research}
spec:
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 6}}}
