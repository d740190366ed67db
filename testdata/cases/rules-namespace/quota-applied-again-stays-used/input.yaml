apiVersion: v1
kind: ResourceQuota
metadata: {name: jobs, namespace: ml}
spec:
  hard: {count/jobs.batch: 5}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train, namespace: ml}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "train:1", resources: {limits: {cpu: 2, nvidia.com/gpu: 1}}}
