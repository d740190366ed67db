queue: research
jobSetId: nightly
jobs:
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi, nvidia.com/gpu: 1}}}
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1}}}
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 2}, limits: {cpu: 1}}}
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1}, limits: {cpu: 1001m}}}
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1000m, memory: 1024Mi}}}
