queue: research
jobSetId: nightly
jobs:
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {memory: 1Mi}, limits: {memory: 1023Ki}}}
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {memory: 1Mi}, limits: {memory: 1Mi}}}
