apiVersion: batch/v1
kind: Job
metadata: {name: two}
spec:
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: two}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: three}
spec:
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: three}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: gang, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 3
  completions: 3
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: two}]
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
metadata: {name: shares, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 5
  completions: 5
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimName: web}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: other-class, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 3
  completions: 3
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: other}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: claims, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 5
  completions: 5
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: other}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
