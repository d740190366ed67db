apiVersion: batch/v1
kind: Job
metadata: {name: bare}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 2}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: declared}
spec:
  template:
    spec:
      restartPolicy: Never
      volumes: [{name: shm, emptyDir: {medium: Memory}}]
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 2}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: cramped}
spec:
  template:
    spec:
      restartPolicy: Never
      volumes: [{name: shm, emptyDir: {medium: Memory, sizeLimit: 64Mi}}]
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 2}}
          volumeMounts: [{name: shm, mountPath: /dev/shm/}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: ranks}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          command: [torchrun, --nproc_per_node=4, train.py]
---
apiVersion: batch/v1
kind: Job
metadata: {name: mounted}
spec:
  template:
    spec:
      restartPolicy: Never
      volumes: [{name: shm, emptyDir: {medium: Memory}}]
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 2}}
          volumeMounts: [{name: shm, mountPath: /dev/shm/}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: host}
spec:
  template:
    spec:
      restartPolicy: Never
      hostIPC: true
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 2}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: one}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: ray}
spec:
  headGroupSpec:
    template:
      spec:
        containers:
          - name: main
            image: trainer:1
            resources: {limits: {nvidia.com/gpu: 2}}
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: launcher}
spec:
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
              resources: {limits: {nvidia.com/gpu: 2}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: runtime-not-known}
spec:
  runtimeRef: {name: torch}
  trainer: {resourcesPerNode: {limits: {nvidia.com/gpu: 4}}}
