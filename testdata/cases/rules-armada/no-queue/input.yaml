jobSetId: ""
jobs:
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
