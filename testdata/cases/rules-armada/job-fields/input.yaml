queue: research
jobSetId: nightly
jobs:
  - podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    clientId: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    ingress: [{ports: [80]}, {ports: [80]}, {}]
    podSpec:
      containers:
        - {name: main, image: "train:1", ports: [{containerPort: 80}], resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    annotations:
      armadaproject.io/priceBand: high
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: -1}, limits: {cpu: -1}}}
  - namespace: ml
    podSpec:
      initContainers: [{name: init, image: "train:1", resources: {requests: {cpu: 2000m}, limits: {cpu: 2000m}}}]
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    labels: {run: "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx-{JobId}"}
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    clientId: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    labels: {run: "run-{JobId}"}
    annotations:
      armadaproject.io/priceBand: h
    podSpec:
      restartPolicy: Sometimes
      initContainers: [{name: init, image: "train:1", resources: {requests: {cpu: 900m}, limits: {cpu: 900m}}}]
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
