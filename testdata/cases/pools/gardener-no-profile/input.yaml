apiVersion: batch/v1
kind: Job
metadata: {name: open}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {worker.gardener.cloud/pool: open}
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 4}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: whole}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {worker.gardener.cloud/pool: whole}
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 4, example.com/dongle: 1}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: within-gpus}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {worker.gardener.cloud/pool: gpus}
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: above-gpus}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {worker.gardener.cloud/pool: gpus}
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 4}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: switched-off}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {worker.gardener.cloud/pool: closed}
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 4}}
