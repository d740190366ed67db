apiVersion: v1
kind: ConfigMap
metadata:
  name: slash
  labels: {model: meta-llama/Llama-3}
  finalizers: [keep]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: annotated
  labels: {model: ""}
  annotations: {Example.com/model: meta-llama/Llama-3}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: owner
spec:
  template:
    metadata:
      labels: {owner: ml team}
      annotations: {container.apparmor.security.beta.kubernetes.io/mian: unconfined}
    spec:
      containers:
      - name: main
        image: trainer:1.4
      restartPolicy: Never
