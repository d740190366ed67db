apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: defaulted, namespace: ml}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}, volumeName: corpus}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: classless, namespace: ml}
spec: {storageClassName: "", accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}, volumeName: weights}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: typo, namespace: ml}
spec: {storageClassName: "", accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}, volumeName: wieghts}
---
apiVersion: batch/v1
kind: Job
metadata: {name: defaulted, namespace: ml}
spec:
  parallelism: 1
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: defaulted, persistentVolumeClaim: {claimName: defaulted}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: classless, namespace: ml}
spec:
  parallelism: 1
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: classless, persistentVolumeClaim: {claimName: classless}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: typo, namespace: ml}
spec:
  parallelism: 1
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: typo, persistentVolumeClaim: {claimName: typo}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: zonal, namespace: ml}
spec:
  parallelism: 1
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: zonal, persistentVolumeClaim: {claimName: zonal}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
