apiVersion: example.com/v1
kind: Simulation
metadata: {name: too-many}
spec:
  hosts: 3
  roles:
  - name: solver
    replicas: 3
    template:
      spec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 1}}}]}
---
apiVersion: example.com/v1
kind: Simulation
metadata: {name: too-large}
spec:
  roles:
  - name: a
    replicas: 1
    template:
      spec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 1}}}]}
  - name: b
    replicas: 1
    template:
      spec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 8}}}]}
---
apiVersion: example.com/v1
kind: Simulation
metadata: {name: bad-amount}
spec:
  coordinator: {containers: [{name: main, image: app:1, resources: {limits: {memory: 1GB}}}]}
---
apiVersion: example.com/v1
kind: Simulation
metadata: {name: no-pods}
spec:
  rolls: []
---
apiVersion: example.com/v1
kind: Simulation
metadata: {name: no-number}
spec:
  roles:
  - name: a
    replicas: auto
    template:
      spec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 1}}}]}
---
apiVersion: example.com/v1
kind: Simulation
metadata: {name: typo}
spec:
  coordinator: {containers: [{name: main, image: app:1, resources: {}}], nodeSelecter: {pool: gpu}}
---
apiVersion: example.com/v1
kind: Simulation
metadata: {name: fits}
spec:
  coordinator: {containers: [{name: main, image: app:1, resources: {}}]}
  roles:
  - name: a
    ownField: 1
    template:
      spec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 1}}}]}
  - name: b
    replicas: 2
    template:
      spec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 1}}}]}
---
apiVersion: example.com/v1
kind: Simulation
metadata: {name: elastic}
spec:
  roles:
  - name: a
    replicas: 20
    minReplicas: 2
    template:
      spec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 1}}}]}
---
apiVersion: example.com/v1
kind: Simulation
metadata: {name: unnamed-role}
spec:
  coordinator: {containers: [{name: main, image: app:1, resources: {}}]}
  roles:
  - replicas: 9
    template:
      spec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 1}}}]}
