apiVersion: batch/v1
kind: Job
metadata:
  name: three
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 3
  completions: 3
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: p5}
      tolerations: [{key: team, operator: Exists}]
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: untagged-disk
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: p5}
      tolerations: [{key: team, operator: Exists}]
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8, ephemeral-storage: 100Gi}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: tagged-efa
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {pool: p5}
      tolerations: [{key: team, operator: Exists}]
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8, vpc.amazonaws.com/efa: 32}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: untolerated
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
  name: second-type
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {eks.amazonaws.com/nodegroup: mixed}
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 4}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: neither-type
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {eks.amazonaws.com/nodegroup: mixed}
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: first-type
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {eks.amazonaws.com/capacityType: SPOT}
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: launch-template
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: hidden, operator: Exists}]
      containers:
      - {name: main, image: "train:1", resources: {limits: {nvidia.com/gpu: 16}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: not-in-the-status
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {eks.amazonaws.com/nodegroup: newer}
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
      nodeSelector: {eks.amazonaws.com/nodegroup: system, topology.kubernetes.io/zone: us-east-1b}
      containers:
      - {name: main, image: "train:1", resources: {limits: {cpu: 1}}}
