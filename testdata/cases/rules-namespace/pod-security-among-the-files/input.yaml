apiVersion: v1
kind: Namespace
metadata: {name: ml, labels: {pod-security.kubernetes.io/enforce: baseline}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: ipc
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      hostIPC: true
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: capability
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
        securityContext: {capabilities: {add: [IPC_LOCK]}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: plain
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
