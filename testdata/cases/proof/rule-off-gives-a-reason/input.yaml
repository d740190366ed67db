apiVersion: v1
kind: Pod
metadata: {name: too-large}
spec:
  containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 16}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: fits}
spec:
  containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 1}}}]
