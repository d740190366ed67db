apiVersion: batch/v1
kind: Job
metadata: {name: two, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: link}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}], requests: {cpu: 40}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: three, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 3
  completions: 3
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: link}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}], requests: {cpu: 40}}}]
