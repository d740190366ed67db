apiVersion: batch/v1
kind: Job
metadata: {name: one-chip}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-tpu-accelerator: tpu-v5-lite-podslice, cloud.google.com/gke-tpu-topology: 1x1}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {google.com/tpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata: {name: one-host}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice, cloud.google.com/gke-tpu-topology: 2x4}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {google.com/tpu: 8}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: cube
  annotations: {willrun.dev/gang: 'true'}
spec:
  parallelism: 16
  completions: 16
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-tpu-accelerator: tpu-v5p-slice, cloud.google.com/gke-tpu-topology: 4x4x4}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {google.com/tpu: 4}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: two-slices
  annotations: {alpha.jobset.sigs.k8s.io/exclusive-topology: cloud.google.com/gke-nodepool, willrun.dev/gang: 'true'}
spec:
  replicatedJobs:
  - name: slice
    replicas: 2
    template:
      spec:
        parallelism: 4
        completions: 4
        template:
          spec:
            restartPolicy: Never
            nodeSelector: {cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice, cloud.google.com/gke-tpu-topology: 4x4}
            containers:
            - name: main
              image: registry.example.com/train:1
              resources:
                limits: {google.com/tpu: 4}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: job-above-slice
  annotations: {alpha.jobset.sigs.k8s.io/exclusive-topology: cloud.google.com/gke-nodepool, willrun.dev/gang: 'true'}
spec:
  replicatedJobs:
  - name: slice
    replicas: 2
    template:
      spec:
        parallelism: 8
        completions: 8
        template:
          spec:
            restartPolicy: Never
            nodeSelector: {cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice, cloud.google.com/gke-tpu-topology: 4x4}
            containers:
            - name: main
              image: registry.example.com/train:1
              resources:
                limits: {google.com/tpu: 4}
---
apiVersion: batch/v1
kind: Job
metadata: {name: more-than-the-topology}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice, cloud.google.com/gke-tpu-topology: 2x2}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {google.com/tpu: 8}
---
apiVersion: batch/v1
kind: Job
metadata: {name: whole-slice-in-a-pod}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-tpu-accelerator: tpu-v4-podslice, cloud.google.com/gke-tpu-topology: 2x2x2}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {google.com/tpu: 8}
---
apiVersion: batch/v1
kind: Job
metadata: {name: part-of-a-host}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-tpu-accelerator: tpu-v4-podslice, cloud.google.com/gke-tpu-topology: 2x2x2}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {google.com/tpu: 2}
---
apiVersion: batch/v1
kind: Job
metadata: {name: half-of-a-large-host}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-tpu-accelerator: tpu-v5-lite-podslice, cloud.google.com/gke-tpu-topology: 2x4}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {google.com/tpu: 4, cpu: 150}
---
apiVersion: batch/v1
kind: Job
metadata: {name: odd-topology}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-tpu-accelerator: tpu-v6e-slice, cloud.google.com/gke-tpu-topology: 3x4}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {google.com/tpu: 4}
---
apiVersion: batch/v1
kind: Job
metadata: {name: no-topology}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-tpu-accelerator: tpu7x}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {google.com/tpu: 4}
