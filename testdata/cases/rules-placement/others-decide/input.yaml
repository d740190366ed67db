apiVersion: batch/v1
kind: Job
metadata:
  name: volcano
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      schedulerName: volcano
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: volcano-large
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      schedulerName: volcano
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {cpu: 17}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: volcano-own-resource
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      schedulerName: volcano
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {volcano.sh/vgpu-memory: 3000}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: gated
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      schedulingGates: [{name: example.com/approval}]
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: elsewhere
  namespace: ml
spec:
  managedBy: kueue.x-k8s.io/multikueue
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {cpu: 17}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: paused
  namespace: ml
spec:
  suspend: true
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: w}
