apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels: {pool: cpu}
status:
  allocatable: {cpu: 8, memory: 32Gi, pods: 110}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: steered
spec:
  selector: {matchLabels: {batch.kubernetes.io/controller-uid: "1234"}}
  backoffLimit: 6
  completionMode: NonIndexed
  completions: 1
  parallelism: 1
  template:
    metadata:
      labels: {batch.kubernetes.io/controller-uid: "1234"}
    spec:
      containers:
      - name: main
        image: trainer:1.4
      restartPolicy: Never
