apiVersion: batch/v1
kind: Job
metadata:
  name: five-in-two-zones
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 5
  completions: 5
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-h100-80gb}
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: three-in-one-zone
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 3
  completions: 3
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {topology.kubernetes.io/zone: us-central1-b}
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: four-in-two-zones
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: sixteen
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 16}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: over-the-total
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-t4}
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 2}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: spot
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 3
  completions: 3
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-spot: "true"}
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 2}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: spot-h100
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-spot: "true", cloud.google.com/gke-accelerator: nvidia-h100-80gb}
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: fifteen-shares
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 15
  completions: 15
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-gpu-partition-size: 1g.5gb}
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: fourteen-shares
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 14
  completions: 14
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-gpu-sharing-strategy: time-sharing}
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: zone-without-a-node
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-nodepool: cpu, topology.kubernetes.io/zone: us-central1-b}
      containers:
      - {name: main, image: "train:1", resources: {limits: {cpu: 4}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: zone-without-the-pool
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-nodepool: cpu, topology.kubernetes.io/zone: us-central1-c}
      containers:
      - {name: main, image: "train:1", resources: {limits: {cpu: 4}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: cpu-on-gpu-pool
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "train:1", resources: {limits: {cpu: 100}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: autoscaling-off
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: deleted
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-nodepool: going}
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: in-error
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-nodepool: broken}
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 1}}}
