apiVersion: batch/v1
kind: Job
metadata:
  name: new-image
spec:
  template:
    spec:
      containers:
      - name: main
        image: trainer:1.5
        env: [{name: EPOCHS, value: "4"}]
      restartPolicy: Never
---
apiVersion: batch/v1
kind: Job
metadata:
  name: more
spec:
  completions: 2
  template:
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
  backoffLimit: 2
  template:
    spec:
      containers:
      - name: main
        image: trainer:1.4
        resources: {limits: {cpu: 1000m}}
      restartPolicy: Never
      tolerations: [{key: spot, operator: Exists}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: elastic
spec:
  completionMode: Indexed
  completions: 3
  parallelism: 3
  template:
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
  suspend: true
  template:
    metadata:
      generateName: held-
    spec:
      containers:
      - name: main
        image: trainer:1.4
      restartPolicy: Never
      nodeSelector: {pool: cpu}
