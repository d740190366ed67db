apiVersion: batch/v1
kind: Job
metadata: {name: four, annotations: {willrun.dev/gang: "true"}, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: two}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: six, annotations: {willrun.dev/gang: "true"}, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  parallelism: 3
  completions: 3
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: two}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
