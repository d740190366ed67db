apiVersion: apps/v1
kind: Deployment
metadata: {name: serve-1, labels: {kueue.x-k8s.io/queue-name: gpu}}
spec:
  replicas: 1
  selector: {matchLabels: {app: serve-1}}
  template:
    metadata: {labels: {app: serve-1}}
    spec:
      containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve, labels: {kueue.x-k8s.io/queue-name: gpu}}
spec:
  replicas: 2
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: last, labels: {kueue.x-k8s.io/queue-name: gpu}}
spec:
  replicas: 1
  selector: {matchLabels: {app: last}}
  template:
    metadata: {labels: {app: last}}
    spec:
      containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
