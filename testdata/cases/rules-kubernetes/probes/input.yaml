apiVersion: v1
kind: Pod
metadata:
  name: quoted
spec:
  containers:
  - name: main
    image: trainer:1.4
    livenessProbe: {httpGet: {port: "8000"}, successThreshold: 3}
    lifecycle: {preStop: {sleep: {seconds: 31}}}
---
apiVersion: v1
kind: Pod
metadata:
  name: ready
spec:
  containers:
  - name: main
    image: trainer:1.4
    readinessProbe: {httpGet: {port: 8000}, successThreshold: 3}
    lifecycle: {preStop: {sleep: {seconds: 30}}}
