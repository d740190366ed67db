apiVersion: batch/v1
kind: Job
metadata:
  name: like-a-running-node
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {role: cpu}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {cpu: 6}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: from-zero
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {role: gpu}
      tolerations: [{key: dedicated, operator: Exists}]
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 4}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: beyond-the-maximum
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 3
  completions: 3
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: dedicated, operator: Exists}]
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 4}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: tainted
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 4}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: of-another-cluster
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: dedicated, operator: Exists}]
      nodeSelector: {role: gpu}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 8}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: all-of-the-capacity
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: dedicated, operator: Exists}]
      containers:
      - name: main
        image: train:1
        resources:
          limits: {cpu: 32, nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: size-not-stated
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {role: other}
      tolerations: [{key: other, operator: Exists}]
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 8}
