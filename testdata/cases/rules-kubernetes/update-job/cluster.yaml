apiVersion: v1
kind: Node
metadata:
  name: node-1
  labels: {pool: cpu}
status:
  allocatable: {cpu: 8, memory: 32Gi, pods: 110}
  conditions: [{type: Ready, status: "True"}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: new-image
spec:
  selector: {matchLabels: {batch.kubernetes.io/controller-uid: "1234"}}
  backoffLimit: 6
  completionMode: NonIndexed
  completions: 1
  parallelism: 1
  template:
    metadata:
      labels: {batch.kubernetes.io/controller-uid: "1234"}
    spec:
      containers:
      - name: main
        image: trainer:1.4
        env: [{name: EPOCHS, value: "3"}]
      restartPolicy: Never
---
apiVersion: batch/v1
kind: Job
metadata:
  name: more
spec:
  selector: {matchLabels: {batch.kubernetes.io/controller-uid: "1234"}}
  backoffLimit: 6
  completionMode: NonIndexed
  completions: 1
  parallelism: 1
  template:
    metadata:
      labels: {batch.kubernetes.io/controller-uid: "1234"}
    spec:
      containers:
      - name: main
        image: trainer:1.4
      restartPolicy: Never
---
apiVersion: batch/v1
kind: Job
metadata:
  name: same
spec:
  selector: {matchLabels: {batch.kubernetes.io/controller-uid: "1234"}}
  backoffLimit: 6
  completionMode: NonIndexed
  completions: 1
  parallelism: 1
  template:
    metadata:
      labels: {batch.kubernetes.io/controller-uid: "1234"}
    spec:
      containers:
      - name: main
        image: trainer:1.4
        imagePullPolicy: IfNotPresent
        resources: {limits: {cpu: "1"}}
      restartPolicy: Never
      nodeSelector: {pool: cpu}
      tolerations: [{key: flavor, operator: Exists}, {key: spot, operator: Exists}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: elastic
spec:
  completionMode: Indexed
  completions: 2
  parallelism: 2
  template:
    metadata:
      labels: {batch.kubernetes.io/controller-uid: "1234"}
    spec:
      containers:
      - name: main
        image: trainer:1.4
      restartPolicy: Never
---
apiVersion: batch/v1
kind: Job
metadata:
  name: held
spec:
  selector: {matchLabels: {batch.kubernetes.io/controller-uid: "1234"}}
  backoffLimit: 6
  completionMode: NonIndexed
  completions: 1
  parallelism: 1
  suspend: true
  template:
    metadata:
      labels: {batch.kubernetes.io/controller-uid: "1234"}
    spec:
      containers:
      - name: main
        image: trainer:1.4
      restartPolicy: Never
