apiVersion: batch/v1
kind: Job
metadata:
  name: priority
  labels: {kueue.x-k8s.io/queue-name: research}
  annotations: {kueue.x-k8s.io/priority-class: high}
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
  name: topology
  labels: {kueue.x-k8s.io/queue-name: research}
  annotations: {kueue.x-k8s.io/podset-required-topology: rack}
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
  name: least
  labels: {kueue.x-k8s.io/queue-name: research, kueue.x-k8s.io/job-min-parallelism: "2"}
spec:
  parallelism: 4
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: right
  labels: {kueue.x-k8s.io/queue-name: research, kueue.x-k8s.io/priority-class: high}
  annotations: {kueue.x-k8s.io/job-min-parallelism: "2"}
spec:
  parallelism: 4
  template:
    metadata: {annotations: {kueue.x-k8s.io/podset-required-topology: rack}}
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
