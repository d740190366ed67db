apiVersion: batch/v1
kind: Job
metadata:
  name: all-zones
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 3
  completions: 3
  template:
    metadata:
      labels: {app: all-zones}
    spec:
      restartPolicy: Never
      topologySpreadConstraints:
      - topologyKey: topology.kubernetes.io/zone
        maxSkew: 1
        whenUnsatisfiable: DoNotSchedule
        labelSelector: {matchLabels: {app: all-zones}}
      containers:
      - name: main
        image: trainer:1
        resources:
          requests: {cpu: 30, memory: 1Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: one-zone
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 3
  completions: 3
  template:
    metadata:
      labels: {app: one-zone}
    spec:
      restartPolicy: Never
      nodeSelector: {topology.kubernetes.io/zone: north-1a}
      topologySpreadConstraints:
      - topologyKey: topology.kubernetes.io/zone
        maxSkew: 1
        whenUnsatisfiable: DoNotSchedule
        labelSelector: {matchLabels: {app: one-zone}}
      containers:
      - name: main
        image: trainer:1
        resources:
          requests: {cpu: 30, memory: 1Gi}
