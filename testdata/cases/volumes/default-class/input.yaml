apiVersion: batch/v1
kind: Job
metadata: {name: default, namespace: ml}
spec:
  parallelism: 1
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: scratch, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: empty, namespace: ml}
spec:
  parallelism: 1
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: scratch, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: "", accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: near, namespace: ml}
spec:
  parallelism: 1
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: scratch, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: near, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
