apiVersion: batch/v1
kind: Job
metadata: {name: train}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {requests: {cpu: 100m}}
---
{apiVersion: v1, kind: Pod, metadata: {name: solo}, spec: {containers: [{name: main, image: "trainer:1"}]}}
