apiVersion: apps/v1
kind: Deployment
metadata: {name: serve, labels: {kueue.x-k8s.io/queue-name: gpu}}
spec:
  replicas: 2
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: low, labels: {kueue.x-k8s.io/queue-name: gpu}}
spec:
  template:
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{matchExpressions: [{key: pool, operator: In, values: [b, c]}]}]
      restartPolicy: Never
      containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: high-a, labels: {kueue.x-k8s.io/queue-name: gpu, kueue.x-k8s.io/priority-class: high}}
spec:
  template:
    spec:
      nodeSelector: {pool: a}
      restartPolicy: Never
      containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: high-c, labels: {kueue.x-k8s.io/queue-name: gpu, kueue.x-k8s.io/priority-class: high}}
spec:
  template:
    spec:
      nodeSelector: {pool: c}
      restartPolicy: Never
      containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
