apiVersion: batch/v1
kind: Job
metadata:
  name: fits
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {team: ml}
      tolerations: [{key: sku, operator: Exists}]
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 1, memory: 190Gi}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: untolerated
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {team: ml}
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: nominal-memory
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {team: ml}
      tolerations: [{key: sku, operator: Exists}]
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 1, memory: 220Gi}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: one-of-two-zones
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {team: ml, topology.kubernetes.io/zone: eastus-2}
      tolerations: [{key: sku, operator: Exists}]
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 1, memory: 100Gi}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: other-zone
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {team: ml, topology.kubernetes.io/zone: eastus-3}
      tolerations: [{key: sku, operator: Exists}]
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: spot-untolerated
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: spot
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {kubernetes.azure.com/scalesetpriority: spot, topology.kubernetes.io/zone: eastus-3}
      tolerations: [{key: kubernetes.azure.com/scalesetpriority, operator: Exists}]
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: stopped
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {agentpool: parked}
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: fixed-pool
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {kubernetes.azure.com/agentpool: system}
      containers:
      - {name: main, image: "train:1", resources: {limits: {cpu: 3}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: unlisted-size
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: next, operator: Exists}]
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 16}}}
