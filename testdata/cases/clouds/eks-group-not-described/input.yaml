apiVersion: batch/v1
kind: Job
metadata:
  name: gpu
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}
