apiVersion: v1
kind: Pod
metadata:
  name: override
spec:
  containers:
  - name: main
    image: trainer:1.4
  hostnameOverride: Not_A_Host
---
apiVersion: v1
kind: Pod
metadata:
  name: zeros
spec:
  containers:
  - name: main
    image: trainer:1.4
  hostAliases: [{ip: 192.000.2.1, hostnames: [store]}]
