apiVersion: batch/v1
kind: Job
metadata: {name: first-priority}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/compute-class: train}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {nvidia.com/gpu: 2}
---
apiVersion: batch/v1
kind: Job
metadata: {name: second-priority}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/compute-class: train}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {nvidia.com/gpu: 4}
---
apiVersion: batch/v1
kind: Job
metadata: {name: above-all}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/compute-class: train}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {nvidia.com/gpu: 12}
---
apiVersion: batch/v1
kind: Job
metadata: {name: above-the-type}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/compute-class: small}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 12}
---
apiVersion: batch/v1
kind: Job
metadata: {name: scales-anyway}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/compute-class: anyway}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 12}
---
apiVersion: batch/v1
kind: Job
metadata: {name: min-cores}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/compute-class: large}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata: {name: spot-beside-it}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/compute-class: small, cloud.google.com/gke-spot: 'true'}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata: {name: no-creation}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/compute-class: manual}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata: {name: newer-type}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/compute-class: newer}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata: {name: not-tolerated}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/compute-class: tainted}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata: {name: tolerated}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/compute-class: tainted, team: speech}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 1}
      tolerations:
      - {key: team, operator: Exists}
---
apiVersion: batch/v1
kind: Job
metadata: {name: tpus}
spec:
  parallelism: 4
  completions: 4
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/compute-class: slice}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {google.com/tpu: 4}
