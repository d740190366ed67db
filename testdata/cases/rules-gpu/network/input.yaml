apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: host}
spec:
  pytorchReplicaSpecs:
    Worker:
      replicas: 2
      template:
        spec:
          hostNetwork: true
          containers:
            - name: pytorch
              image: trainer:1
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: cluster-dns}
spec:
  pytorchReplicaSpecs:
    Worker:
      replicas: 2
      template:
        spec:
          hostNetwork: true
          dnsPolicy: ClusterFirstWithHostNet
          containers:
            - name: pytorch
              image: trainer:1
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: alone}
spec:
  pytorchReplicaSpecs:
    Worker:
      replicas: 1
      template:
        spec:
          hostNetwork: true
          containers:
            - name: pytorch
              image: trainer:1
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: mpi}
spec:
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          hostNetwork: true
          containers:
            - name: main
              image: trainer:1
    Worker:
      replicas: 2
      template:
        spec:
          hostNetwork: true
          containers:
            - name: main
              image: trainer:1
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: volcano}
spec:
  tasks:
    - name: worker
      replicas: 2
      template:
        spec:
          hostNetwork: true
          containers:
            - name: main
              image: trainer:1
---
apiVersion: batch/v1
kind: Job
metadata: {name: efa}
spec:
  completionMode: Indexed
  completions: 2
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 1}}
          env: [{name: FI_PROVIDER, value: efa}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: infiniband}
spec:
  completionMode: Indexed
  completions: 2
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 1}}
          env: [{name: NCCL_IB_HCA, value: mlx5}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: asked}
spec:
  completionMode: Indexed
  completions: 2
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 1, vpc.amazonaws.com/efa: 1}}
          env: [{name: FI_PROVIDER, value: efa}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: one-pod}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 1}}
          env: [{name: FI_PROVIDER, value: efa}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: from-host}
spec:
  completionMode: Indexed
  completions: 2
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      volumes: [{name: ib, hostPath: {path: /dev/infiniband}}]
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 1}}
          env: [{name: FI_PROVIDER, value: efa}]
