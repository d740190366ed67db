apiVersion: batch/v1
kind: Job
metadata: {name: five, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 5
  completions: 5
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: one}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: seven, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 7
  completions: 7
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: one}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: eight, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 8
  completions: 8
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: one}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: urgent}
spec:
  template:
    spec:
      restartPolicy: Never
      priorityClassName: high
      resourceClaims: [{name: gpu, resourceClaimTemplateName: four}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: beside-agent}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {kubernetes.io/hostname: b}
      resourceClaims: [{name: gpu, resourceClaimTemplateName: four}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: many}
spec:
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: many}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: all}
spec:
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: all}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: monitor}
spec:
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: monitor}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: named}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeName: a
      resourceClaims: [{name: gpu, resourceClaimTemplateName: one}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
