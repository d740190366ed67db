# A file for "armadactl submit". Kubernetes would take this pod; Armada wants the GPUs under requests too.
queue: research
jobSetId: finetune
jobs:
  - namespace: ml
    podSpec:
      containers:
        - name: train
          image: registry.example.com/ml/train:2.4.1
          resources:
            requests: {cpu: 8, memory: 64Gi}
            limits: {cpu: 8, memory: 64Gi, nvidia.com/gpu: 1}
