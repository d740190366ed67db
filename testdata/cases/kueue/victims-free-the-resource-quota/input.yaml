apiVersion: batch/v1
kind: Job
metadata:
  labels:
    kueue.x-k8s.io/priority-class: high
    kueue.x-k8s.io/queue-name: s5-queue0
    scenario: s5
  name: s5-now
  namespace: s5
spec:
  completions: 2
  parallelism: 2
  template:
    metadata:
      labels:
        app: train
        scenario: s5
        submission: s5-now
    spec:
      affinity: {}
      automountServiceAccountToken: false
      containers:
      - image: trainer:1
        name: main
        resources:
          limits:
            cpu: "4"
            nvidia.com/gpu: "4"
          requests:
            memory: 16Gi
      nodeSelector:
        scenario: s5
      priorityClassName: low
      restartPolicy: Never
      terminationGracePeriodSeconds: 0
status: {}
