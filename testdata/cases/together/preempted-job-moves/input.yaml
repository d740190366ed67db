apiVersion: batch/v1
kind: Job
metadata: {name: low, labels: {kueue.x-k8s.io/queue-name: gpu}}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: high, labels: {kueue.x-k8s.io/queue-name: gpu, kueue.x-k8s.io/priority-class: high}}
spec:
  template:
    spec:
      nodeSelector: {pool: a}
      restartPolicy: Never
      containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
