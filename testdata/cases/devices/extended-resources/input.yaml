apiVersion: batch/v1
kind: Job
metadata: {name: both, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 5
  completions: 5
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: seven, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 7
  completions: 7
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: urgent}
spec:
  template:
    spec:
      restartPolicy: Never
      priorityClassName: high
      containers: [{name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 4}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: by-class-name}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: "trainer:1", resources: {limits: {deviceclass.resource.kubernetes.io/gpu.nvidia.com: 3}}}]
