apiVersion: batch/v1
kind: Job
metadata:
  name: small
spec:
  template:
    spec:
      containers:
      - name: main
        image: trainer:1.4
        resources: {requests: {cpu: 2}}
      restartPolicy: Never
      resources: {limits: {cpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: enough
spec:
  template:
    spec:
      containers:
      - name: main
        image: trainer:1.4
        resources: {requests: {cpu: 2}}
      restartPolicy: Never
      resources: {limits: {cpu: 2}}
---
apiVersion: v1
kind: Pod
metadata:
  name: unclaimed
spec:
  containers:
  - name: main
    image: trainer:1.4
    resources: {claims: [{name: gpu}]}
---
apiVersion: v1
kind: Pod
metadata:
  name: claimed
spec:
  containers:
  - name: main
    image: trainer:1.4
    resources: {claims: [{name: gpu}]}
  resourceClaims: [{name: gpu, resourceClaimTemplateName: one-gpu}]
