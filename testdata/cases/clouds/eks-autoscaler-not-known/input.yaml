apiVersion: batch/v1
kind: Job
metadata:
  name: fits
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: team, operator: Exists}]
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: too-large
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: team, operator: Exists}]
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 16}}}
