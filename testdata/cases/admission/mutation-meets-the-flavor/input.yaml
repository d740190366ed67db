apiVersion: batch/v1
kind: Job
metadata:
  name: freed
  labels: {kueue.x-k8s.io/queue-name: ml}
spec:
  template:
    metadata:
      labels: {drop: pool, team: ml}
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 4}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: kept
  labels: {kueue.x-k8s.io/queue-name: ml}
spec:
  template:
    metadata:
      labels: {team: ml}
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 4}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: no-team
  labels: {kueue.x-k8s.io/queue-name: ml}
spec:
  template:
    metadata:
      labels: {drop: pool}
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: no-such-key
  labels: {kueue.x-k8s.io/queue-name: ml}
spec:
  template:
    metadata:
      labels: {drop: zone, team: ml}
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}
