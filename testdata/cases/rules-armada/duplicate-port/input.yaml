queue: research
jobSetId: nightly
jobs:
  - namespace: ml
    podSpec:
      initContainers: [{name: init, image: "train:1", ports: [{containerPort: 80}], resources: {requests: {cpu: 100m}, limits: {cpu: 100m}}}]
      containers:
        - {name: main, image: "train:1", ports: [{containerPort: 80}], resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", ports: [{containerPort: 53}, {containerPort: 53, protocol: UDP}], resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", ports: [{containerPort: 80}, {containerPort: 81}], resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
