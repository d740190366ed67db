queue: research
jobSetId: nightly
jobs:
  - namespace: ml
    podSpec:
      initContainers: [{name: main, image: "train:1", resources: {requests: {cpu: 100m}, limits: {cpu: 100m}}}]
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
