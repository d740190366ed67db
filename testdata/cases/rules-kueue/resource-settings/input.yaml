apiVersion: batch/v1
kind: Job
metadata:
  name: fits
  labels: {kueue.x-k8s.io/queue-name: research}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 2, cpu: 3, memory: 1Gi}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: above
  labels: {kueue.x-k8s.io/queue-name: research}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 3, cpu: 3}}}
