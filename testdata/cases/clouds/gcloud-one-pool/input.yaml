apiVersion: batch/v1
kind: Job
metadata:
  name: fits
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: without-the-gpu-toleration
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-nodepool: l4}
      containers:
      - {name: main, image: "train:1", resources: {limits: {cpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: larger
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}
