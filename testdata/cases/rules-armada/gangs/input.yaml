queue: research
jobSetId: nightly
jobs:
  - namespace: ml
    annotations:
      armadaproject.io/gangId: ""
      armadaproject.io/gangCardinality: 2
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: a
      armadaproject.io/gangCardinality: two
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: b
      armadaproject.io/gangCardinality: 0
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: alone
      armadaproject.io/gangCardinality: 1
      armadaproject.io/failFast: false
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: c
      armadaproject.io/gangCardinality: 2
      armadaproject.io/failFast: false
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: c
      armadaproject.io/gangCardinality: 3
      armadaproject.io/gangNodeUniformityLabel: rack
    podSpec:
      priorityClassName: armada-default
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: d
      armadaproject.io/gangCardinality: 1001
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: e
      armadaproject.io/gangCardinality: 2
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: e
      armadaproject.io/gangCardinality: 2
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: e
      armadaproject.io/gangCardinality: 2
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: f
      armadaproject.io/gangCardinality: 2
      armadaproject.io/failFast: true
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: f
      armadaproject.io/gangCardinality: 2
      armadaproject.io/failFast: true
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
