apiVersion: batch/v1
kind: Job
metadata:
  name: two-volumes
  labels: {kueue.x-k8s.io/queue-name: ml}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}
      volumes:
      - {name: data, persistentVolumeClaim: {claimName: data}}
      - {name: model, persistentVolumeClaim: {claimName: model}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: one-volume
  labels: {kueue.x-k8s.io/queue-name: ml}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}
      volumes:
      - {name: logs, persistentVolumeClaim: {claimName: logs}}
