apiVersion: batch/v1
kind: Job
metadata: {name: typo}
spec:
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: one-gup}]
      containers:
        - name: main
          image: trainer:1
          resources: {claims: [{name: gpu}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: no-claim}
spec:
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimName: shared}]
      containers:
        - name: main
          image: trainer:1
          resources: {claims: [{name: gpu}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: no-class}
spec:
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: one-tpu}]
      containers:
        - name: main
          image: trainer:1
          resources: {claims: [{name: gpu}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: present}
spec:
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: one-gpu}]
      containers:
        - name: main
          image: trainer:1
          resources: {claims: [{name: gpu}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: alternative}
spec:
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: either}]
      containers:
        - name: main
          image: trainer:1
          resources: {claims: [{name: gpu}]}
---
apiVersion: resource.nvidia.com/v1beta1
kind: ComputeDomain
metadata: {name: rack}
spec:
  numNodes: 2
  channel: {resourceClaimTemplate: {name: channel}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: nvlink}
spec:
  template:
    spec:
      restartPolicy: Never
      resourceClaims: [{name: gpu, resourceClaimTemplateName: channel}]
      containers:
        - name: main
          image: trainer:1
          resources: {claims: [{name: gpu}]}
