apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata: {name: torch}
spec:
  mlPolicy: {numNodes: 2, torch: {}}
  template:
    spec:
      replicatedJobs:
        - name: dataset-initializer
          replicas: 1
          template:
            metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: dataset-initializer}}
            spec: {template: {spec: {containers: [{name: dataset-initializer, image: app:1}]}}}
        - name: model-initializer
          replicas: 1
          template:
            metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: model-initializer}}
            spec: {template: {spec: {containers: [{name: model-initializer, image: app:1}]}}}
        - name: node
          replicas: 1
          template:
            metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}}
            spec: {template: {spec: {containers: [{name: node, image: app:1}]}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata: {name: xgboost}
spec:
  mlPolicy: {numNodes: 2, xgboost: {}}
  template:
    spec:
      replicatedJobs:
        - name: node
          replicas: 1
          template:
            metadata: {labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}}
            spec: {template: {spec: {containers: [{name: node, image: app:1}]}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: tune}
spec:
  runtimeRef: {name: torch, apiGroup: trainer.kubeflow.org}
  initializer:
    dataset: {storageUri: "s3://data/a"}
    model: {storageUri: "s3://models/a"}
  trainer:
    numNodes: 2
    env: [{name: DMLC_TASK_ID, value: "1"}]
  runtimePatches:
    - manager: example.com/team
      trainingRuntimeSpec:
        template:
          spec:
            replicatedJobs:
              - name: node
                template: {spec: {template: {spec: {containers: [{name: node}], nodeSelector: {zone: a}}}}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: trees}
spec:
  runtimeRef: {name: xgboost}
  managedBy: trainer.kubeflow.org/trainjob-controller
  trainer:
    numNodes: 4
    env: [{name: PET_NNODES, value: "4"}]
