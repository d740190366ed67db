apiVersion: batch/v1
kind: Job
metadata:
  name: uncounted
spec:
  completionMode: Indexed
  parallelism: 4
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
  name: single
spec:
  completionMode: Indexed
  template:
    spec:
      containers:
      - name: main
        image: trainer:1.4
      restartPolicy: Never
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: undefaulted
spec:
  schedule: "30 2 * * *"
  jobTemplate:
    spec:
      completionMode: Indexed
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
  name: unordered
spec:
  podFailurePolicy:
    rules: [{action: FailJob, onExitCodes: {operator: In, values: [137, 1]}}]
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
  name: ordered
spec:
  podFailurePolicy:
    rules: [{action: FailJob, onExitCodes: {operator: In, values: [1, 137]}}]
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
  name: beyond
spec:
  completionMode: Indexed
  completions: 4
  successPolicy: {rules: [{succeededIndexes: 0-4}]}
  template:
    spec:
      containers:
      - name: main
        image: trainer:1.4
      restartPolicy: Never
