apiVersion: batch/v1
kind: Job
metadata:
  name: a-long-name-a-long-name-a-long-name-a-long-name-a-long-name-a-x
spec:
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
  name: a-long-name-a-long-name-a-long-name-a-long-name-a-long-name-a-lx
spec:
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
  name: a-long-name-a-long-name-a-long-name-a-long-name-a-long-name-x
spec:
  completionMode: Indexed
  completions: 10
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
  name: a-long-name-a-long-name-a-long-name-a-long-name-a-long-namex
spec:
  completionMode: Indexed
  completions: 101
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
  name: v1.sweep
spec:
  completionMode: Indexed
  completions: 2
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
  name: a-long-name-a-long-name-a-long-name-a-long-name-a-lx
spec:
  schedule: "30 2 * * *"
  jobTemplate:
    spec:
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
  name: a-long-name-a-long-name-a-long-name-a-long-name-a-lox
spec:
  schedule: "30 2 * * *"
  jobTemplate:
    spec:
      template:
        spec:
          containers:
          - name: main
            image: trainer:1.4
          restartPolicy: Never
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: a-long-name-a-long-name-a-long-name-a-long-name-a-lx
spec:
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - name: main
        image: trainer:1.4
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: a-long-name-a-long-name-a-long-name-a-long-name-a-lox
spec:
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - name: main
        image: trainer:1.4
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: a-long-name-a-long-name-a-long-name-a-long-name-a-long-namex
spec:
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - name: main
        image: trainer:1.4
