apiVersion: batch/v1
kind: Job
metadata: {name: one, labels: {kai.scheduler/queue: team}}
spec:
  parallelism: 1
  template:
    metadata: {annotations: {gpu-fraction: "1"}}
    spec:
      schedulerName: kai-scheduler
      restartPolicy: Never
      containers: [{name: main, image: example.com/main:1, resources: {limits: {cpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: unit, labels: {kai.scheduler/queue: team}}
spec:
  parallelism: 1
  template:
    metadata: {annotations: {gpu-memory: "8Gi"}}
    spec:
      schedulerName: kai-scheduler
      restartPolicy: Never
      containers: [{name: main, image: example.com/main:1, resources: {limits: {cpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: both, labels: {kai.scheduler/queue: team}}
spec:
  parallelism: 1
  template:
    metadata: {annotations: {gpu-fraction: "0.5", gpu-memory: "100"}}
    spec:
      schedulerName: kai-scheduler
      restartPolicy: Never
      containers: [{name: main, image: example.com/main:1, resources: {limits: {cpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: and-whole, labels: {kai.scheduler/queue: team}}
spec:
  parallelism: 1
  template:
    metadata: {annotations: {gpu-fraction: "0.5"}}
    spec:
      schedulerName: kai-scheduler
      restartPolicy: Never
      containers: [{name: main, image: example.com/main:1, resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: count-alone, labels: {kai.scheduler/queue: team}}
spec:
  parallelism: 1
  template:
    metadata: {annotations: {gpu-fraction-num-devices: "2"}}
    spec:
      schedulerName: kai-scheduler
      restartPolicy: Never
      containers: [{name: main, image: example.com/main:1, resources: {limits: {cpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: container, labels: {kai.scheduler/queue: team}}
spec:
  parallelism: 1
  template:
    metadata: {annotations: {gpu-fraction: "0.5", gpu-fraction-container-name: side}}
    spec:
      schedulerName: kai-scheduler
      restartPolicy: Never
      containers: [{name: main, image: example.com/main:1, resources: {limits: {cpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: by-container, labels: {kai.scheduler/queue: team}}
spec:
  parallelism: 1
  template:
    metadata: {annotations: {nvidia.com/container.main.gpu-memory.request: "8Gi"}}
    spec:
      schedulerName: kai-scheduler
      restartPolicy: Never
      containers: [{name: main, image: example.com/main:1, resources: {limits: {cpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: right, labels: {kai.scheduler/queue: team}}
spec:
  parallelism: 1
  template:
    metadata: {annotations: {gpu-fraction: "0.5", gpu-fraction-num-devices: "2"}}
    spec:
      schedulerName: kai-scheduler
      restartPolicy: Never
      containers: [{name: main, image: example.com/main:1, resources: {limits: {cpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: other-scheduler, labels: {kai.scheduler/queue: team}}
spec:
  parallelism: 1
  template:
    metadata: {annotations: {gpu-memory: "8Gi"}}
    spec:
      restartPolicy: Never
      containers: [{name: main, image: example.com/main:1, resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: huge-exponent
  annotations: {nvidia.com/container.main.gpu-memory.request: "1e-999999999"}
spec:
  schedulerName: kai-scheduler
  containers: [{name: main, image: example.com/main:1}]
