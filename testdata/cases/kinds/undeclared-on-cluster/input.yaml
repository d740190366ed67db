apiVersion: example.com/v1
kind: Simulation
metadata: {name: pods}
spec:
  template:
    spec:
      containers: [{name: main, volumeMounts: [{name: added, mountPath: /a}]}]
---
apiVersion: example.com/v1
kind: Simulation
metadata: {name: none}
spec:
  size: 3
