apiVersion: batch/v1
kind: Job
metadata:
  name: train
  labels: {kueue.x-k8s.io/queue-name: research}
  annotations: {kueue.x-k8s.io/job-min-parallelism: "2"}
spec:
  parallelism: 6
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 2}}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: raw}
spec:
  queueName: research
  podSets:
  - name: main
    count: 6
    minCount: 4
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 2}}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: rigid}
spec:
  queueName: research
  podSets:
  - name: main
    count: 6
    minCount: 5
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 2}}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: inactive}
spec:
  queueName: research
  active: false
  podSets:
  - name: main
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
