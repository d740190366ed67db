apiVersion: batch/v1
kind: CronJob
metadata:
  name: seconds
spec:
  schedule: "0 0 2 * * *"
  timeZone: PST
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
  name: zoned
spec:
  schedule: "CRON_TZ=UTC"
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
  name: daily
spec:
  schedule: "@daily"
  timeZone: Asia/Kolkata
  jobTemplate:
    spec:
      template:
        spec:
          containers:
          - name: main
            image: trainer:1.4
          restartPolicy: Never
