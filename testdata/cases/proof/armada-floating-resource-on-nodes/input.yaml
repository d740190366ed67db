queue: research
jobSetId: nightly
jobs:
- namespace: ml
  podSpec:
    containers:
    - name: main
      image: example.com/app:1
      resources:
        requests: {cpu: 1, memory: 1Gi, fileserver-connections: 10}
        limits: {cpu: 1, memory: 1Gi, fileserver-connections: 10}
- namespace: ml
  podSpec:
    containers:
    - name: main
      image: example.com/app:1
      resources:
        requests: {cpu: 1, memory: 1Gi, example.com/fpga: 10}
        limits: {cpu: 1, memory: 1Gi, example.com/fpga: 10}
