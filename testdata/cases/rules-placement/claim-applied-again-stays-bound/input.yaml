apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data, namespace: ml}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Ti}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: train, namespace: ml}
spec:
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: data, persistentVolumeClaim: {claimName: data}}
      containers:
      - {name: main, image: "train:1", resources: {limits: {cpu: 2, nvidia.com/gpu: 1}}}
