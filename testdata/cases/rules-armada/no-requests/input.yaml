queue: research
jobSetId: nightly
jobs:
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1}, limits: {cpu: 1}}}
