queue: research
jobSetId: nightly
jobs:
  - {namespace: ml, podSpecs: []}
  - namespace: ml
    podSpecs:
      - containers: [{name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}]
  - namespace: ml
    podSpecs:
      - containers: [{name: main, image: "train:1", resources: {}}]
      - containers: [{name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}]
  - namespace: ml
    podSpecs: [{}]
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
