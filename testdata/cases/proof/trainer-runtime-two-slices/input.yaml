apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata: {name: shared}
spec:
  mlPolicy:
    numNodes: 4
    jax: {}
  template:
    spec:
      replicatedJobs:
      - name: node
        replicas: 2
        template:
          metadata:
            labels: {trainer.kubeflow.org/trainjob-ancestor-step: trainer}
          spec:
            template:
              spec:
                containers:
                - {name: node, image: 'example.com/app:1'}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata: {name: initializer}
spec:
  mlPolicy:
    numNodes: 4
    jax: {}
  template:
    spec:
      replicatedJobs:
      - name: model-initializer
        replicas: 2
        template:
          metadata:
            labels: {trainer.kubeflow.org/trainjob-ancestor-step: model-initializer}
          spec:
            template:
              spec:
                containers:
                - {name: model-initializer, image: 'example.com/app:1'}
