apiVersion: batch/v1
kind: Job
metadata:
  name: managed
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {inference: "true", topology.kubernetes.io/zone: us-east-1b}
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: label-not-tagged
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: untagged}
      tolerations: [{key: untagged, operator: Exists}]
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: no-label-needed
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {node.kubernetes.io/instance-type: g5.12xlarge}
      tolerations: [{key: untagged, operator: Exists}]
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 4}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: taint-as-a-map
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {node.kubernetes.io/instance-type: g5.12xlarge}
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 4}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: propagated
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: propagated}
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: tagged
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: tagged}
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 1, ephemeral-storage: 100Gi}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: undiscovered
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: undiscovered}
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: no-such-pool
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: other}
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: default-maximum
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {eks.amazonaws.com/nodegroup: system}
      containers:
      - {name: main, image: "train:1", resources: {limits: {cpu: 1500m}}}
