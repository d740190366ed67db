apiVersion: v1
kind: Node
metadata: {name: a}
status: {allocatable: {cpu: 64, memory: 512Gi, ephemeral-storage: 1Ti, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: b}
status: {allocatable: {cpu: 64, memory: 512Gi, ephemeral-storage: 1Ti, nvidia.com/gpu: 8}}
---
apiVersion: v1
kind: Node
metadata: {name: c}
spec: {taints: [{key: reserved, effect: NoSchedule}]}
status: {allocatable: {cpu: 64, memory: 512Gi, ephemeral-storage: 1Ti, nvidia.com/gpu: 8}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata: {name: torch}
spec:
  mlPolicy: {torch: {}}
  template:
    spec:
      replicatedJobs:
        - name: node
          template:
            metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}}
            spec:
              template:
                spec:
                  hostIPC: true
                  containers:
                    - name: node
                      image: trainer:1
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata: {name: mpi}
spec:
  mlPolicy: {mpi: {runLauncherAsNode: true}}
  template:
    spec:
      replicatedJobs:
        - name: launcher
          template:
            metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}}
            spec:
              template:
                spec:
                  hostIPC: true
                  containers:
                    - name: node
                      image: trainer:1
        - name: node
          template:
            spec:
              template:
                spec:
                  hostIPC: true
                  containers:
                    - name: node
                      image: trainer:1
