apiVersion: batch/v1
kind: Job
metadata:
  name: no-gpu
  labels: {kueue.x-k8s.io/queue-name: queued}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: would-fit-now
  labels: {kueue.x-k8s.io/queue-name: queued}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: two-sets
  labels: {kueue.x-k8s.io/queue-name: queued}
spec:
  replicatedJobs:
  - name: leader
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        template:
          spec:
            restartPolicy: Never
            nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
            containers:
            - name: main
              image: registry.example.com/train:1
              resources:
                limits: {nvidia.com/gpu: 1, cpu: 1}
  - name: workers
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            restartPolicy: Never
            nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
            containers:
            - name: main
              image: registry.example.com/train:1
              resources:
                limits: {nvidia.com/gpu: 1, cpu: 1}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: leader-without-gpu
  labels: {kueue.x-k8s.io/queue-name: queued}
spec:
  replicatedJobs:
  - name: leader
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: main
              image: registry.example.com/train:1
              resources:
                limits: {cpu: 1}
  - name: workers
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            restartPolicy: Never
            nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
            containers:
            - name: main
              image: registry.example.com/train:1
              resources:
                limits: {nvidia.com/gpu: 1, cpu: 1}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: merged
  labels: {kueue.x-k8s.io/queue-name: merging}
spec:
  replicatedJobs:
  - name: leader
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        template:
          spec:
            restartPolicy: Never
            nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
            containers:
            - name: main
              image: registry.example.com/train:1
              resources:
                limits: {nvidia.com/gpu: 1, cpu: 1}
  - name: workers
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            restartPolicy: Never
            nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
            containers:
            - name: main
              image: registry.example.com/train:1
              resources:
                limits: {nvidia.com/gpu: 1, cpu: 1}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: not-alike
  labels: {kueue.x-k8s.io/queue-name: merging}
spec:
  replicatedJobs:
  - name: leader
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        template:
          spec:
            restartPolicy: Never
            nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
            containers:
            - name: main
              image: registry.example.com/train:1
              resources:
                limits: {nvidia.com/gpu: 1, cpu: 2}
  - name: workers
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            restartPolicy: Never
            nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
            containers:
            - name: main
              image: registry.example.com/train:1
              resources:
                limits: {nvidia.com/gpu: 1, cpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: no-such-machine
  labels: {kueue.x-k8s.io/queue-name: queued}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {nvidia.com/gpu: 16}
