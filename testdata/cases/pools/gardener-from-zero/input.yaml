apiVersion: batch/v1
kind: Job
metadata: {name: fits}
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: gpu, operator: Exists}]
      nodeSelector: {team: ml, topology.kubernetes.io/zone: eu-1b}
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 4}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: too-large}
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: gpu, operator: Exists}]
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 8}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: taint}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 4}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: runtime-label}
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: gpu, operator: Exists}]
      nodeSelector: {nvidia.com/gpu.product: NVIDIA-A10G}
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 4}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: disk}
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: gpu, operator: Exists}]
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 1, ephemeral-storage: 1Gi}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: internal-label}
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: gpu, operator: Exists}]
      nodeSelector: {worker.gardener.cloud/cri-name: containerd}
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 4}}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: three}
spec:
  leaderWorkerTemplate:
    size: 3
    workerTemplate:
      spec:
        tolerations: [{key: gpu, operator: Exists}]
        containers:
          - {name: main, image: "serve:1", resources: {limits: {nvidia.com/gpu: 4}}}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: four}
spec:
  leaderWorkerTemplate:
    size: 4
    workerTemplate:
      spec:
        tolerations: [{key: gpu, operator: Exists}]
        containers:
          - {name: main, image: "serve:1", resources: {limits: {nvidia.com/gpu: 4}}}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: two-in-small-zone}
spec:
  leaderWorkerTemplate:
    size: 2
    workerTemplate:
      spec:
        tolerations: [{key: gpu, operator: Exists}]
        nodeSelector: {topology.kubernetes.io/zone: eu-1b}
        containers:
          - {name: main, image: "serve:1", resources: {limits: {nvidia.com/gpu: 4}}}
