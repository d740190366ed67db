apiVersion: v1
kind: Pod
metadata:
  name: weights
spec:
  containers:
  - name: main
    image: trainer:1.4
  volumes: [{name: weights, image: {reference: "weights:1"}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: shared
spec:
  containers:
  - name: main
    image: trainer:1.4
  resources: {limits: {storage: 1Gi}}
---
apiVersion: v1
kind: Pod
metadata:
  name: sidecar
spec:
  containers:
  - name: main
    image: trainer:1.4
  initContainers: [{name: proxy, image: proxy, restartPolicy: Always}]
