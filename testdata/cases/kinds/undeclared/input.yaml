apiVersion: example.com/v1
kind: Simulation
metadata: {name: wrong}
spec:
  roles:
  - name: a
    replicas: 2
    template:
      spec: {containers: [{name: main, image: app:1, resources: {requests: {cpu: 2}, limits: {cpu: 1}}}]}
---
apiVersion: example.com/v1
kind: Simulation
metadata: {name: thin}
spec:
  template:
    spec:
      containers: [{name: main, volumeMounts: [{name: added, mountPath: /a}]}]
