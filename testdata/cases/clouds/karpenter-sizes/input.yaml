apiVersion: batch/v1
kind: Job
metadata:
  name: all-allocatable
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: small}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {cpu: 3920m, memory: 14162Mi, ephemeral-storage: 17Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: all-vcpus
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: small}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {cpu: 4}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: nearly-all-memory
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: small}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {memory: 15Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: nominal-memory
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: small}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {memory: 16Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: default-disk
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: small}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {ephemeral-storage: 100Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: data-disk
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: large-disk}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {ephemeral-storage: 400Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: reserved-cpu
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: large-disk}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {cpu: 3500m}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: instance-store
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: raid}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {ephemeral-storage: 10Ti, vpc.amazonaws.com/efa: 32, nvidia.com/gpu: 8}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: class-not-given
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: no-class}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {ephemeral-storage: 100Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: sixteen-gpus
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: family}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 16}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: mig
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: raid}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/mig-1g.10gb: 1}
