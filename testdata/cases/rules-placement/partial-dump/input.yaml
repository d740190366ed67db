apiVersion: batch/v1
kind: Job
metadata:
  name: classes
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      priorityClassName: high
      runtimeClassName: nvidia
      serviceAccountName: trainer
      volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
      containers:
      - name: main
        image: trainer:1
        resources: {}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: preempts
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      priorityClassName: high
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
