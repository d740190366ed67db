apiVersion: batch/v1
kind: Job
metadata: {name: injected, namespace: mesh}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
---
apiVersion: batch/v1
kind: Job
metadata: {name: opted-out, namespace: mesh}
spec:
  template:
    metadata: {labels: {sidecar.istio.io/inject: 'false'}}
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
---
apiVersion: batch/v1
kind: Job
metadata: {name: elsewhere}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: server, namespace: mesh}
spec:
  selector: {matchLabels: {app: server}}
  template:
    metadata: {labels: {app: server}}
    spec:
      containers:
        - name: main
          image: trainer:1
