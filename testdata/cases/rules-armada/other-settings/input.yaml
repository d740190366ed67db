queue: research
jobSetId: nightly
jobs:
  - namespace: ml
    podSpec:
      tolerations: [{key: reserved, operator: Exists}]
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    podSpec:
      tolerations: [{key: spot, operator: Exists}]
      initContainers: [{name: init, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}]
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    annotations:
      armadaproject.io/gangId: run/7
      armadaproject.io/gangCardinality: 1
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
