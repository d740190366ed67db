apiVersion: v1
kind: Pod
metadata:
  name: typo
spec:
  containers:
  - name: main
    image: trainer:1.4
    env:
    - {name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodename}}}
    - {name: A=1}
---
apiVersion: v1
kind: Pod
metadata:
  name: relaxed
spec:
  containers:
  - name: main
    image: trainer:1.4
    env:
    - {name: "1 odd:name", value: "", valueFrom: {fieldRef: {fieldPath: "metadata.labels['team']"}}}
