apiVersion: batch/v1
kind: Job
metadata:
  name: required
  labels: {kueue.x-k8s.io/queue-name: research}
spec:
  parallelism: 2
  template:
    metadata: {annotations: {kueue.x-k8s.io/podset-required-topology: rack}}
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: preferred
  labels: {kueue.x-k8s.io/queue-name: research}
spec:
  parallelism: 2
  template:
    metadata: {annotations: {kueue.x-k8s.io/podset-preferred-topology: rack}}
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: level
  labels: {kueue.x-k8s.io/queue-name: research}
spec:
  template:
    metadata: {annotations: {kueue.x-k8s.io/podset-required-topology: block}}
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: raw}
spec:
  queueName: research
  podSets:
  - name: main
    count: 2
    topologyRequest: {required: rack}
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: slices
  labels: {kueue.x-k8s.io/queue-name: research}
spec:
  parallelism: 4
  template:
    metadata: {annotations: {kueue.x-k8s.io/podset-slice-required-topology: rack, kueue.x-k8s.io/podset-slice-size: "2"}}
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 4}}}
