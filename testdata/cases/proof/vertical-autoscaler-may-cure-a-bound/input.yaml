apiVersion: v1
kind: Pod
metadata: {name: too-large, namespace: bounded}
spec:
  containers: [{name: c, image: i, resources: {limits: {cpu: 8}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: security, namespace: restricted}
spec:
  containers: [{name: main, image: trainer:1}]
