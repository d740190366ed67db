apiVersion: batch/v1
kind: Job
metadata: {name: annotated, annotations: {willrun.dev/gang: "true"}}
spec:
  parallelism: 4
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: pod-group}
spec:
  parallelism: 4
  template:
    metadata: {labels: {scheduling.x-k8s.io/pod-group: g}}
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: elastic}
spec:
  parallelism: 4
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer
        resources: {limits: {nvidia.com/gpu: 1}}
        command: [torchrun, "--nnodes=2:4", train.py]
---
apiVersion: batch/v1
kind: Job
metadata: {name: one-node-each}
spec:
  parallelism: 4
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer
        resources: {limits: {nvidia.com/gpu: 1}}
        command: [torchrun, --nnodes=1, train.py]
---
apiVersion: batch/v1
kind: Job
metadata: {name: by-variable}
spec:
  parallelism: 4
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer
        resources: {limits: {nvidia.com/gpu: 1}}
        env: [{name: PET_NNODES, value: "4"}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: subdomain}
spec:
  parallelism: 4
  template:
    spec:
      restartPolicy: Never
      subdomain: peers
      containers:
      - name: main
        image: trainer
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: queued-subdomain, labels: {kueue.x-k8s.io/queue-name: q}}
spec:
  parallelism: 4
  template:
    spec:
      restartPolicy: Never
      subdomain: peers
      containers:
      - name: main
        image: trainer
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: queued-address, labels: {kueue.x-k8s.io/queue-name: q}}
spec:
  parallelism: 4
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer
        resources: {limits: {nvidia.com/gpu: 1}}
        env: [{name: MASTER_ADDR, value: train-0}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: queued-loopback, labels: {kueue.x-k8s.io/queue-name: q}}
spec:
  parallelism: 4
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer
        resources: {limits: {nvidia.com/gpu: 1}}
        env: [{name: MASTER_ADDR, value: localhost}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: queued-above-quota, labels: {kueue.x-k8s.io/queue-name: q}}
spec:
  parallelism: 9
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer
        resources: {limits: {nvidia.com/gpu: 1}}
