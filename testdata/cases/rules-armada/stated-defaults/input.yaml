queue: research
jobSetId: nightly
jobs:
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 8}, limits: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 8}}}
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, nvidia.com/gpu: 1}, limits: {cpu: 1, nvidia.com/gpu: 1}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: a
      armadaproject.io/gangCardinality: 2
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 8}, limits: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 8}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: a
      armadaproject.io/gangCardinality: 2
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 8}, limits: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 8}}}
