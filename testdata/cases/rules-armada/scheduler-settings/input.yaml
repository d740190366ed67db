queue: research
jobSetId: nightly
jobs:
  - namespace: ml
    podSpec:
      nodeSelector: {rack: a}
      containers:
        - {name: main, image: "train:1", resources: {requests: {amd.com/gpu: 1}, limits: {amd.com/gpu: 1}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: a
      armadaproject.io/gangCardinality: 5
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: b
      armadaproject.io/gangCardinality: 2
      armadaproject.io/gangNodeUniformityLabel: rack
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: b
      armadaproject.io/gangCardinality: 2
      armadaproject.io/gangNodeUniformityLabel: rack
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: c
      armadaproject.io/gangCardinality: 2
      armadaproject.io/gangNodeUniformityLabel: zone
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
