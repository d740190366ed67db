apiVersion: grove.io/v1alpha1
kind: PodCliqueSet
metadata: {name: too-many}
spec:
  replicas: 1
  template:
    cliques:
    - name: a
      spec:
        roleName: a
        replicas: 5
        podSpec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 1}}}], schedulerName: default-scheduler}
    podCliqueScalingGroups: [{name: g, cliqueNames: [a], replicas: 2, minAvailable: 2}]
---
apiVersion: grove.io/v1alpha1
kind: PodCliqueSet
metadata: {name: minimum}
spec:
  replicas: 1
  template:
    cliques:
    - name: a
      spec:
        roleName: a
        minAvailable: 2
        podSpec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 1}}}], schedulerName: default-scheduler}
---
apiVersion: grove.io/v1alpha1
kind: PodCliqueSet
metadata: {name: circle}
spec:
  replicas: 1
  template:
    cliques:
    - name: a
      spec:
        roleName: a
        startsAfter: [b]
        podSpec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 1}}}], schedulerName: default-scheduler}
    - name: b
      spec:
        roleName: b
        startsAfter: [a]
        podSpec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 1}}}], schedulerName: default-scheduler}
    cliqueStartupType: CliqueStartupTypeExplicit
---
apiVersion: grove.io/v1alpha1
kind: PodCliqueSet
metadata: {name: backend}
spec:
  replicas: 1
  template:
    cliques:
    - name: a
      spec:
        roleName: a
        replicas: 1
        podSpec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 1}}}]}
---
apiVersion: grove.io/v1alpha1
kind: PodCliqueSet
metadata: {name: fits}
spec:
  replicas: 1
  template:
    cliques:
    - name: a
      spec:
        roleName: a
        replicas: 2
        podSpec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 1}}}], schedulerName: default-scheduler}
    podCliqueScalingGroups: [{name: g, cliqueNames: [a], replicas: 2}]
