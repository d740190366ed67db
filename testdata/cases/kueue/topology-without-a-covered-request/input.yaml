apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    kueue.x-k8s.io/job-min-parallelism: "1"
    willrun.dev/gang: "true"
  labels:
    kueue.x-k8s.io/priority-class: high
    kueue.x-k8s.io/queue-name: s9-queue0
    scenario: s9
  name: s9-now
  namespace: s9
spec:
  completions: 2
  parallelism: 2
  template:
    metadata:
      labels:
        app: train
        scenario: s9
        submission: s9-now
    spec:
      affinity: {}
      automountServiceAccountToken: false
      containers:
      - image: trainer:1
        name: main
        resources: {}
      nodeSelector:
        scenario: s9
      restartPolicy: Never
      terminationGracePeriodSeconds: 0
      tolerations:
      - effect: NoSchedule
        key: dedicated
        operator: Exists
status: {}
