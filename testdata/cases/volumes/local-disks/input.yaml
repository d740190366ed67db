apiVersion: batch/v1
kind: Job
metadata: {name: three, namespace: ml, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 3
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: scratch, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: two-each, namespace: ml}
spec:
  parallelism: 1
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: scratch, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}}}
      - {name: more, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: shared, namespace: ml}
spec: {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: sharing, namespace: ml, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: shared, persistentVolumeClaim: {claimName: shared}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: sharing-too, namespace: ml}
spec:
  parallelism: 1
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: shared, persistentVolumeClaim: {claimName: shared}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: last-disk, namespace: ml}
spec:
  parallelism: 1
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: scratch, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
