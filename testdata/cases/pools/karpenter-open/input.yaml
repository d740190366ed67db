apiVersion: batch/v1
kind: Job
metadata: {name: might-fit}
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: gpu, operator: Exists}]
      nodeSelector: {team: ml, karpenter.k8s.aws/instance-gpu-name: h100}
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 4}}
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
metadata: {name: own-label}
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: gpu, operator: Exists}]
      nodeSelector: {rack: a}
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 4}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: other-value}
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: gpu, operator: Exists}]
      nodeSelector: {karpenter.sh/capacity-type: reserved}
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 4}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: above-limit}
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: gpu, operator: Exists}]
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 32}}
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: within-limit}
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
metadata: {name: gang-above-limit}
spec:
  leaderWorkerTemplate:
    size: 5
    workerTemplate:
      spec:
        tolerations: [{key: gpu, operator: Exists}]
        containers:
          - {name: main, image: "serve:1", resources: {limits: {nvidia.com/gpu: 4}}}
