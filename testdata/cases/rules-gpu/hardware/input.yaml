apiVersion: batch/v1
kind: Job
metadata: {name: cuda}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: t4}
      containers:
        - name: main
          image: nvidia/cuda:13.0.1-base
          resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: wheel}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:2.9-cu130
          resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: same-major}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: t4}
      containers:
        - name: main
          image: pytorch/pytorch:2.8.0-cuda12.9-cudnn9-runtime
          resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: newer-driver}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: h100}
      containers:
        - name: main
          image: nvidia/cuda:13.0.1-base
          resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: plain-tag}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: t4}
      containers:
        - name: main
          image: trainer:13.0
          resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: bfloat16}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: t4}
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 1}}
          args: [--dtype, bfloat16]
---
apiVersion: batch/v1
kind: Job
metadata: {name: auto}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: t4}
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 1}}
          args: [--dtype, auto]
---
apiVersion: batch/v1
kind: Job
metadata: {name: hopper}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: h100}
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 1}}
          args: [--dtype, bfloat16]
---
apiVersion: batch/v1
kind: Job
metadata: {name: shares}
spec:
  template:
    spec:
      restartPolicy: Never
      hostIPC: true
      nodeSelector: {pool: sliced}
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 2}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: slices}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/mig-1g.10gb: 2}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: one-share}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: sliced}
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: whole}
spec:
  template:
    spec:
      restartPolicy: Never
      hostIPC: true
      nodeSelector: {pool: h100}
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 2}}
