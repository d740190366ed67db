apiVersion: batch/v1
kind: Job
metadata: {name: joins, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimName: used}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}], requests: {cpu: 8}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: too-large-there}
spec:
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimName: used}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}], requests: {cpu: 100}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: on-the-large-node, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 3
  completions: 3
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimName: idle}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}], requests: {cpu: 40}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: needs-two-nodes, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimName: idle}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}], requests: {cpu: 40}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: named}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeName: a
      resourceClaims: [{name: gpu, resourceClaimName: used}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
