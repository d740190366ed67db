apiVersion: batch/v1
kind: Job
metadata:
  generateName: fits-
  labels: {kueue.x-k8s.io/queue-name: gpus}
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      restartPolicy: Never
      volumes: [{name: shm, emptyDir: {medium: Memory}}]
      containers:
        - name: train
          image: example.com/train:1
          volumeMounts: [{name: shm, mountPath: /dev/shm}]
          resources:
            limits: {nvidia.com/gpu: 8}
