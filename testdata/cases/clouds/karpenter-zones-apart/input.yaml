apiVersion: batch/v1
kind: Job
metadata:
  name: three
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 3
  completions: 3
  template:
    metadata:
      labels: {app: three}
    spec:
      restartPolicy: Never
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - {topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: three}}}
      containers:
      - name: main
        image: trainer:1
        resources:
          requests: {cpu: 7, memory: 1Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: four
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 4
  completions: 4
  template:
    metadata:
      labels: {app: four}
    spec:
      restartPolicy: Never
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - {topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: four}}}
      containers:
      - name: main
        image: trainer:1
        resources:
          requests: {cpu: 7, memory: 1Gi}
