apiVersion: batch/v1
kind: Job
metadata: {name: now, namespace: ml}
spec:
  completions: 1
  parallelism: 1
  template:
    metadata:
      labels: {app: train}
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: pool
                operator: NotIn
                values: [b]
            - matchExpressions:
              - key: pool
                operator: NotIn
                values: [b]
      containers:
      - image: trainer:1
        name: main
        ports:
        - {containerPort: 8080, hostPort: 8080}
        resources:
          limits: {cpu: '2', nvidia.com/gpu: '8'}
          requests: {memory: 4Gi}
      restartPolicy: Never
