apiVersion: batch/v1
kind: Job
metadata: {name: disk, namespace: ml, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: disk, persistentVolumeClaim: {claimName: disk}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: other, namespace: ml, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: other, persistentVolumeClaim: {claimName: other}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: files, namespace: ml, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      volumes:
      - {name: files, persistentVolumeClaim: {claimName: files}}
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
