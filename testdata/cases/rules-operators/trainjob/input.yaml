apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: fits}
spec:
  runtimeRef: {name: torch}
  trainer: {numNodes: 2, resourcesPerNode: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: too-many}
spec:
  runtimeRef: {name: torch}
  trainer: {numNodes: 3, resourcesPerNode: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: patched}
spec:
  runtimeRef: {name: torch}
  trainer: {numNodes: 3, resourcesPerNode: {limits: {nvidia.com/gpu: 8}}}
  runtimePatches:
    - manager: example.com/team
      trainingRuntimeSpec:
        template:
          spec:
            replicatedJobs:
              - name: node
                template: {spec: {template: {spec: {tolerations: [{key: reserved, operator: Exists}]}}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: overridden}
spec:
  runtimeRef: {name: torch}
  trainer: {numNodes: 3, resourcesPerNode: {limits: {nvidia.com/gpu: 8}}}
  podTemplateOverrides: [{targetJobs: [{name: node}], spec: {tolerations: [{key: reserved, operator: Exists}]}}]
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: selector}
spec:
  runtimeRef: {name: torch}
  runtimePatches:
    - manager: example.com/team
      trainingRuntimeSpec:
        template:
          spec:
            replicatedJobs:
              - name: node
                template: {spec: {template: {spec: {nodeSelector: {pool: h100}}}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: fraction}
spec:
  runtimeRef: {name: torch}
  trainer: {numNodes: 1, resourcesPerNode: {limits: {nvidia.com/gpu: 0.5}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: launcher-is-a-node}
spec:
  runtimeRef: {name: mpi}
  trainer: {numNodes: 2, resourcesPerNode: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: launcher-and-two}
spec:
  runtimeRef: {name: mpi}
  trainer: {numNodes: 3, resourcesPerNode: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: typo}
spec:
  runtimeRef: {name: troch}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: reserved}
spec:
  runtimeRef: {name: torch}
  trainer: {env: [{name: PET_NNODES, value: '4'}]}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: no-such-job}
spec:
  runtimeRef: {name: torch}
  runtimePatches:
    - manager: example.com/team
      trainingRuntimeSpec:
        template:
          spec:
            replicatedJobs:
              - name: worker
                template: {spec: {template: {spec: {tolerations: [{key: reserved, operator: Exists}]}}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: no-initializer}
spec:
  runtimeRef: {name: torch}
  initializer: {model: {storageUri: 'hf://example/chat'}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata: {name: replicas}
spec:
  mlPolicy: {torch: {}}
  template:
    spec:
      replicatedJobs:
        - name: node
          replicas: 4
          template:
            metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}}
            spec:
              template:
                spec:
                  containers:
                    - name: main
                      image: trainer:1
