apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: old, namespace: ml}
spec: {storageClassName: slow, accessModes: [ReadWriteOnce], resources: {requests: {storage: 40Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: large, namespace: ml}
spec: {storageClassName: slow, accessModes: [ReadWriteOnce], resources: {requests: {storage: 70Gi}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: mounts-large, namespace: ml}
spec:
  parallelism: 1
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: large, persistentVolumeClaim: {claimName: large}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: two-fast, namespace: ml, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: scratch, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}}}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: mounts-old, namespace: ml}
spec:
  parallelism: 1
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: old, persistentVolumeClaim: {claimName: old}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: fits, namespace: ml, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: scratch, ephemeral: {volumeClaimTemplate: {spec: {storageClassName: slow, accessModes: [ReadWriteOnce], resources: {requests: {storage: 25Gi}}}}}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
