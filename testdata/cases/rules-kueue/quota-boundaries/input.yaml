apiVersion: batch/v1
kind: Job
metadata:
  name: two
  labels: {kueue.x-k8s.io/queue-name: research}
spec:
  suspend: true
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 2}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: three
  labels: {kueue.x-k8s.io/queue-name: research}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 3}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: nine
  labels: {kueue.x-k8s.io/queue-name: research}
spec:
  parallelism: 3
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 3}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: paused, labels: {}}
spec:
  schedule: "0 3 * * *"
  suspend: true
  jobTemplate:
    metadata: {labels: {kueue.x-k8s.io/queue-name: research}}
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: server}
spec:
  replicas: 4
  strategy: {type: Recreate}
  selector: {matchLabels: {app: server}}
  template:
    metadata: {labels: {app: server, kueue.x-k8s.io/queue-name: research}}
    spec:
      restartPolicy: Always
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
