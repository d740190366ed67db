apiVersion: batch/v1
kind: Job
metadata: {name: train, namespace: ml, labels: {kueue.x-k8s.io/queue-name: q}}
spec:
  template:
    spec:
      restartPolicy: Never
      hostIPC: true
      containers: [{name: main, image: "example.com/train:1", resources: {limits: {nvidia.com/gpu: 16}}}]
