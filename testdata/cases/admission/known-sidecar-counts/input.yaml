apiVersion: batch/v1
kind: Job
metadata: {name: over}
spec:
  template:
    metadata: {annotations: {vault.hashicorp.com/agent-inject: "true"}}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {requests: {cpu: 7.9}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: plain}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {requests: {cpu: 7.9}}
