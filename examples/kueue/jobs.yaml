apiVersion: batch/v1
kind: Job
metadata:
  name: small
  namespace: ml
  labels:
    kueue.x-k8s.io/queue-name: gpu
spec:
  parallelism: 10
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: sweep
        image: example.com/ml/sweep:1.4
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: medium
  namespace: ml
  labels:
    kueue.x-k8s.io/queue-name: gpu
spec:
  parallelism: 14
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: sweep
        image: example.com/ml/sweep:1.4
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: large
  namespace: ml
  labels:
    kueue.x-k8s.io/queue-name: gpu
spec:
  parallelism: 20
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: sweep
        image: example.com/ml/sweep:1.4
        resources:
          limits: {nvidia.com/gpu: 1}
