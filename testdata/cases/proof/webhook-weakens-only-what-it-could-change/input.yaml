apiVersion: batch/v1
kind: Job
metadata: {name: toleration}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: selector}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: h100}
      containers:
      - name: main
        image: trainer
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: resource}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer
        resources: {limits: {example.com/slice: 1}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: size}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer
        resources: {limits: {nvidia.com/gpu: 16}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: size-and-selector}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: h100}
      containers:
      - name: main
        image: trainer
        resources: {limits: {nvidia.com/gpu: 16}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: not-selected}
spec:
  template:
    metadata: {labels: {skip: "true"}}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: fits}
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{operator: Exists}]
      containers:
      - name: main
        image: trainer
        resources: {limits: {nvidia.com/gpu: 1}}
