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
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 16}, limits: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 16}}}
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    podSpec:
      priorityClassName: armada-preemptible
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 1}, limits: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 1}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: two
      armadaproject.io/gangCardinality: 2
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 8}, limits: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 8}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: two
      armadaproject.io/gangCardinality: 2
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 8}, limits: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 8}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: one-rack
      armadaproject.io/gangCardinality: 2
      armadaproject.io/gangNodeUniformityLabel: rack
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 8}, limits: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 8}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: one-rack
      armadaproject.io/gangCardinality: 2
      armadaproject.io/gangNodeUniformityLabel: rack
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 8}, limits: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 8}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: unlike
      armadaproject.io/gangCardinality: 3
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 8}, limits: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 8}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: unlike
      armadaproject.io/gangCardinality: 3
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 7}, limits: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 7}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: unlike
      armadaproject.io/gangCardinality: 3
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 2}, limits: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 2}}}
