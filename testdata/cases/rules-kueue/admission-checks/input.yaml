apiVersion: batch/v1
kind: Job
metadata:
  name: multi
  labels: {kueue.x-k8s.io/queue-name: multi}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 16}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: provisioned
  labels: {kueue.x-k8s.io/queue-name: nodes}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 16}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: budget
  labels: {kueue.x-k8s.io/queue-name: budget}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: ours
  labels: {kueue.x-k8s.io/queue-name: ours}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: inactive
  labels: {kueue.x-k8s.io/queue-name: inactive}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
