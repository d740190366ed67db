apiVersion: batch/v1
kind: Job
metadata:
  labels: {kueue.x-k8s.io/priority-class: high, kueue.x-k8s.io/queue-name: s89-queue0, scenario: s89}
  name: s89-now
  namespace: s89
spec:
  completions: 2
  parallelism: 2
  template:
    metadata:
      labels: {app: train, scenario: s89, submission: s89-now}
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: topology.kubernetes.io/zone
                operator: In
                values: [east]
      automountServiceAccountToken: false
      containers:
      - image: trainer:1
        name: main
        resources:
          limits: {nvidia.com/gpu: '1'}
          requests: {cpu: '2'}
      nodeSelector: {scenario: s89}
      restartPolicy: Never
      terminationGracePeriodSeconds: 0
      tolerations:
      - {key: dedicated, value: a}
