queue: research
jobSetId: nightly
jobs:
  - namespace: ml
    podSpec:
      containers:
        - {name: main, image: "train:1", resources: {requests: {amd.com/gpu: 1}, limits: {amd.com/gpu: 1}}}
  - namespace: ml
    podSpec:
      nodeSelector: {rack: a}
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    services: [{ports: [80]}]
    ingress: [{ports: [81]}]
    podSpec:
      initContainers: [{name: init, image: "train:1", ports: [{containerPort: 80}], resources: {requests: {cpu: 100m}, limits: {cpu: 100m}}}]
      containers:
        - {name: main, image: "train:1", ports: [{containerPort: 81, hostPort: 81}], resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    services: [{ports: [80]}]
    podSpec:
      initContainers: [{name: proxy, image: "train:1", ports: [{containerPort: 80}], restartPolicy: Always, resources: {requests: {cpu: 100m}, limits: {cpu: 100m}}}]
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
  - namespace: ml
    podSpec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: rack}]
      containers:
        - {name: main, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}
