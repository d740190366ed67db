apiVersion: batch/v1
kind: Job
metadata: {name: urgent, namespace: ml}
spec:
  parallelism: 1
  template:
    spec:
      restartPolicy: Never
      priorityClassName: high
      volumes:
      - {name: scratch, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
