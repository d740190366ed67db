apiVersion: v1
kind: Pod
metadata:
  name: wrong
spec:
  containers:
    - name: main
      image: trainer:1
      nodeSelector: {pool: h100}
      env:
        - {name: DEBUG, value: yes}
      resources:
        limits: {memory: 16GB, cpu: "1e99999"}
---
apiVersion: v1
kind: Pod
metadata:
  name: right
spec:
  containers:
    - name: main
      image: trainer:1
      env:
        - {name: DEBUG, value: "yes"}
        - {name: DAY, value: 2024-01-02}
      command: [cat, -]
      resources:
        limits: {memory: 16Gi, cpu: 0.5}
