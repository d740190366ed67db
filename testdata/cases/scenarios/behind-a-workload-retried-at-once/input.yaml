apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    willrun.dev/gang: "true"
  labels:
    kueue.x-k8s.io/priority-class: high
    kueue.x-k8s.io/queue-name: s1164-queue0
    scenario: s1164
  name: s1164-now
  namespace: s1164
spec:
  completions: 1
  parallelism: 1
  template:
    metadata:
      labels:
        app: train
        scenario: s1164
        submission: s1164-now
    spec:
      affinity: {}
      automountServiceAccountToken: false
      containers:
      - image: trainer:1
        name: main
        resources:
          limits:
            cpu: "1"
            nvidia.com/gpu: "4"
          requests:
            memory: 16Gi
      nodeSelector:
        scenario: s1164
      restartPolicy: Never
      terminationGracePeriodSeconds: 0
status: {}
