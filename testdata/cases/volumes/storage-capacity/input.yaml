apiVersion: batch/v1
kind: Job
metadata: {name: too-many, namespace: ml, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: scratch, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 60Gi}}}}}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: three, namespace: ml, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 3
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: scratch, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 50Gi}}}}}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: untracked, namespace: ml}
spec:
  parallelism: 1
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: scratch, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: untracked, accessModes: [ReadWriteOnce], resources: {requests: {storage: 50Gi}}}}}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
