apiVersion: batch/v1
kind: Job
metadata: {name: starting}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: tpu}
      resourceClaims: [{name: gpu, resourceClaimTemplateName: two}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: empty-pool}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: spare}
      resourceClaims: [{name: gpu, resourceClaimTemplateName: two}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: no-devices}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: cpu}
      resourceClaims: [{name: gpu, resourceClaimTemplateName: two}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
