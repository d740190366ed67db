apiVersion: batch/v1
kind: Job
metadata: {name: file-system, namespace: ml}
spec:
  parallelism: 1
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: scratch, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: disk, accessModes: [ReadWriteMany], resources: {requests: {storage: 10Gi}}}}}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: block, namespace: ml}
spec:
  parallelism: 1
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: scratch, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: disk, accessModes: [ReadWriteMany], resources: {requests: {storage: 10Gi}}, volumeMode: Block}}}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
