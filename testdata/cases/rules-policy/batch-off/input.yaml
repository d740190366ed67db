apiVersion: batch/v1
kind: Job
metadata: {name: grace}
spec:
  template:
    spec:
      restartPolicy: Never
      terminationGracePeriodSeconds: 0
      containers:
        - name: main
          image: train:1
          resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: burstable}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: train:1
          resources: {requests: {cpu: 2}, limits: {cpu: 3}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: class}
spec:
  template:
    spec:
      restartPolicy: Never
      priorityClassName: urgent
      containers:
        - name: main
          image: train:1
          resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}
