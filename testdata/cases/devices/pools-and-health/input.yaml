apiVersion: batch/v1
kind: Job
metadata: {name: incomplete}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {name: a}
      resourceClaims: [{name: gpu, resourceClaimTemplateName: one}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: more-may-come}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {name: a}
      resourceClaims: [{name: gpu, resourceClaimTemplateName: two}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: faulty}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {name: b}
      resourceClaims: [{name: gpu, resourceClaimTemplateName: one}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: newest}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {name: c}
      resourceClaims: [{name: gpu, resourceClaimTemplateName: one}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: outdated}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {name: c}
      resourceClaims: [{name: gpu, resourceClaimTemplateName: two}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: starting}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {name: d}
      resourceClaims: [{name: gpu, resourceClaimTemplateName: one}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: drained}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {name: e}
      resourceClaims: [{name: gpu, resourceClaimTemplateName: one}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: tolerates}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {name: e}
      resourceClaims: [{name: gpu, resourceClaimTemplateName: tolerant}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: attaches}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {name: f}
      resourceClaims: [{name: gpu, resourceClaimTemplateName: one}]
      containers: [{name: main, image: "trainer:1", resources: {claims: [{name: gpu}]}}]
