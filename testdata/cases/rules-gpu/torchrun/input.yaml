apiVersion: batch/v1
kind: Job
metadata: {name: ranks}
spec:
  template:
    spec:
      restartPolicy: Never
      hostIPC: true
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 4}}
          command: [torchrun, --nproc-per-node, '8', train.py]
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: field}
spec:
  nprocPerNode: '8'
  pytorchReplicaSpecs:
    Worker:
      replicas: 2
      template:
        spec:
          hostIPC: true
          containers:
            - name: pytorch
              image: trainer:1
              resources: {limits: {nvidia.com/gpu: 4}}
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: flag-wins}
spec:
  nprocPerNode: '8'
  pytorchReplicaSpecs:
    Worker:
      replicas: 2
      template:
        spec:
          hostIPC: true
          containers:
            - name: pytorch
              image: trainer:1
              resources: {limits: {nvidia.com/gpu: 4}}
              command: [torchrun, --nproc_per_node=4, --nnodes=$(PET_NNODES)]
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: per-node}
spec:
  runtimeRef: {name: torch}
  trainer: {numProcPerNode: 2, resourcesPerNode: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: auto}
spec:
  template:
    spec:
      restartPolicy: Never
      hostIPC: true
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 4}}
          command: [torchrun, --nproc_per_node=gpu]
---
apiVersion: batch/v1
kind: Job
metadata: {name: cpu}
spec:
  template:
    spec:
      restartPolicy: Never
      hostIPC: true
      containers:
        - name: main
          image: trainer:1
          command: [torchrun, --nproc_per_node=8]
---
apiVersion: batch/v1
kind: Job
metadata: {name: scripts-flag}
spec:
  template:
    spec:
      restartPolicy: Never
      hostIPC: true
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 1}}
          command: [torchrun, train.py, --nproc_per_node=8]
---
apiVersion: batch/v1
kind: Job
metadata: {name: nodes}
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
          command: [torchrun, --nnodes=4]
---
apiVersion: batch/v1
kind: Job
metadata: {name: elastic}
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
          command: [torchrun, '--nnodes=2:4']
---
apiVersion: batch/v1
kind: Job
metadata: {name: one-of-two}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          command: [torchrun, --nnodes=2, --node_rank=0]
---
apiVersion: batch/v1
kind: Job
metadata: {name: variable}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: train:1
          command: [torchrun, train.py]
          env: [{name: PET_NPROC_PER_NODE, value: "8"}]
          resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: only-printed}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: train:1
          command: [sh, -c, "echo torchrun --nproc_per_node=8 train.py; sleep 60"]
          resources: {limits: {nvidia.com/gpu: 1}}
