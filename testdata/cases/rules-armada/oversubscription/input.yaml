queue: research
jobSetId: nightly
jobs:
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 2}, limits: {cpu: 3}}}
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 2}, limits: {cpu: 3001m}}}
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {memory: 2Gi}, limits: {memory: 3Gi}}}
