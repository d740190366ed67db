apiVersion: batch/v1
kind: Job
metadata: {name: general}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: general}
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 4}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: general-cpu}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: general}
      containers:
        - name: main
          image: train:1
          resources: {limits: {cpu: 16}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: capped}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: capped}
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 4}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: within-cap}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: capped}
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 3}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: pinned}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: pinned}
      containers:
        - name: main
          image: train:1
          resources: {limits: {nvidia.com/gpu: 8}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: pinned-disk}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: pinned}
      containers:
        - name: main
          image: train:1
          resources: {limits: {ephemeral-storage: 1Ti}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: closed}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: closed}
      containers:
        - name: main
          image: train:1
          resources: {limits: {cpu: 16}}
