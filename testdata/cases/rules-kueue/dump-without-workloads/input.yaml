apiVersion: batch/v1
kind: Job
metadata:
  name: train
  labels: {kueue.x-k8s.io/queue-name: research}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 2}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: waits
  labels: {kueue.x-k8s.io/queue-name: research}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 3}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: large
  labels: {kueue.x-k8s.io/queue-name: research}
spec:
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 5}}}
