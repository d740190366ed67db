apiVersion: batch/v1
kind: Job
metadata:
  name: too-large
  labels: {kueue.x-k8s.io/queue-name: gpus}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: train
          image: example.com/train:1
          resources:
            limits: {nvidia.com/gpu: 16}
