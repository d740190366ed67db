queue: vision
jobSetId: sweep
jobs:
  - Namespace: research
    prioriti: 1
    podSpec:
      containers:
        - name: train
          image: trainer:1
          resources:
            requests: &size {cpu: 1, memory: 1Gi}
            limits: *size
