apiVersion: v1
kind: ConfigMap
metadata:
  name: Train_LLM
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: v1.settings
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: v1.shards
spec:
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - name: main
        image: trainer:1.4
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: system:Reader
---
apiVersion: v1
kind: LimitRange
spec: {limits: []}
---
apiVersion: v1
kind: ConfigMap
---
apiVersion: batch/v1
kind: Job
metadata:
  generateName: train-
spec:
  template:
    spec:
      containers:
      - name: main
        image: trainer:1.4
      restartPolicy: Never
