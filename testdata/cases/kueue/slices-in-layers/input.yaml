apiVersion: batch/v1
kind: Job
metadata:
  name: two-blocks
  labels: {kueue.x-k8s.io/queue-name: gpu}
  annotations: {willrun.dev/gang: 'true'}
spec:
  parallelism: 8
  completions: 8
  template:
    metadata:
      annotations: {kueue.x-k8s.io/podset-slice-required-topology-constraints: '[{"topology": "block", "size": 4}, {"topology":
          "rack", "size": 2}]'}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: same-rack-name
  labels: {kueue.x-k8s.io/queue-name: gpu}
  annotations: {willrun.dev/gang: 'true'}
spec:
  parallelism: 4
  completions: 4
  template:
    metadata:
      annotations: {kueue.x-k8s.io/podset-required-topology: rack}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: upside-down
  labels: {kueue.x-k8s.io/queue-name: gpu}
  annotations: {willrun.dev/gang: 'true'}
spec:
  parallelism: 4
  completions: 4
  template:
    metadata:
      annotations: {kueue.x-k8s.io/podset-slice-required-topology-constraints: '[{"topology": "rack", "size": 4}, {"topology":
          "block", "size": 2}]'}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: above-required
  labels: {kueue.x-k8s.io/queue-name: gpu}
  annotations: {willrun.dev/gang: 'true'}
spec:
  parallelism: 2
  completions: 2
  template:
    metadata:
      annotations: {kueue.x-k8s.io/podset-required-topology: rack, kueue.x-k8s.io/podset-slice-required-topology: block,
        kueue.x-k8s.io/podset-slice-size: '2'}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: uneven
  labels: {kueue.x-k8s.io/queue-name: gpu}
  annotations: {willrun.dev/gang: 'true'}
spec:
  parallelism: 4
  completions: 4
  template:
    metadata:
      annotations: {kueue.x-k8s.io/podset-slice-required-topology-constraints: '[{"topology": "block", "size": 4}, {"topology":
          "rack", "size": 3}]'}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: too-large
  labels: {kueue.x-k8s.io/queue-name: gpu}
  annotations: {willrun.dev/gang: 'true'}
spec:
  parallelism: 2
  completions: 2
  template:
    metadata:
      annotations: {kueue.x-k8s.io/podset-slice-required-topology-constraints: '[{"topology": "block", "size": 4}]'}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: one-block
  labels: {kueue.x-k8s.io/queue-name: gpu}
  annotations: {willrun.dev/gang: 'true'}
spec:
  parallelism: 4
  completions: 4
  template:
    metadata:
      annotations: {kueue.x-k8s.io/podset-slice-required-topology-constraints: '[{"topology": "block", "size": 4}, {"topology":
          "rack", "size": 2}]'}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources:
          limits: {nvidia.com/gpu: 1}
