apiVersion: batch/v1
kind: Job
metadata: {name: three, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 3
  completions: 3
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: small}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: four, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: small}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: five, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 5
  completions: 5
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: small}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: huge}
spec:
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: huge}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: whole}
spec:
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: whole}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
