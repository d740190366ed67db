apiVersion: batch/v1
kind: Job
metadata: {name: sweep-1, namespace: ml, labels: {kueue.x-k8s.io/queue-name: h100}}
spec:
  activeDeadlineSeconds: 3600
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: train, image: "trainer:1.4", args: [--seed=1], resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: sweep-2, namespace: ml, labels: {kueue.x-k8s.io/queue-name: h100}}
spec:
  activeDeadlineSeconds: 3600
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: train, image: "trainer:1.4", args: [--seed=2], resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: sweep-3, namespace: ml, labels: {kueue.x-k8s.io/queue-name: h100}}
spec:
  activeDeadlineSeconds: 3600
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: train, image: "trainer:1.4", args: [--seed=3], resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: sweep-4, namespace: ml, labels: {kueue.x-k8s.io/queue-name: h100}}
spec:
  activeDeadlineSeconds: 3600
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: train, image: "trainer:1.4", args: [--seed=4], resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: sweep-5, namespace: ml, labels: {kueue.x-k8s.io/queue-name: h100}}
spec:
  activeDeadlineSeconds: 3600
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: train, image: "trainer:1.4", args: [--seed=5], resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: sweep-6, namespace: ml, labels: {kueue.x-k8s.io/queue-name: h100}}
spec:
  activeDeadlineSeconds: 3600
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: train, image: "trainer:1.4", args: [--seed=6], resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: sweep-7, namespace: ml, labels: {kueue.x-k8s.io/queue-name: h100}}
spec:
  activeDeadlineSeconds: 3600
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: train, image: "trainer:1.4", args: [--seed=7], resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: sweep-8, namespace: ml, labels: {kueue.x-k8s.io/queue-name: h100}}
spec:
  activeDeadlineSeconds: 3600
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: train, image: "trainer:1.4", args: [--seed=8], resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: sweep-9, namespace: ml, labels: {kueue.x-k8s.io/queue-name: h100}}
spec:
  activeDeadlineSeconds: 3600
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: train, image: "trainer:1.4", args: [--seed=9], resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: sweep-10, namespace: ml, labels: {kueue.x-k8s.io/queue-name: h100}}
spec:
  activeDeadlineSeconds: 3600
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: train, image: "trainer:1.4", args: [--seed=10], resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: sweep-11, namespace: ml, labels: {kueue.x-k8s.io/queue-name: h100}}
spec:
  activeDeadlineSeconds: 3600
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: train, image: "trainer:1.4", args: [--seed=11], resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: sweep-12, namespace: ml, labels: {kueue.x-k8s.io/queue-name: h100}}
spec:
  activeDeadlineSeconds: 3600
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: train, image: "trainer:1.4", args: [--seed=12], resources: {limits: {nvidia.com/gpu: 1}}}
