apiVersion: batch/v1
kind: Job
metadata:
  name: too-large
  namespace: ml
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations:
      - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
      - name: trainer
        image: example.com/ml/trainer:1.4
        resources:
          requests: {cpu: 32, memory: 256Gi}
          limits:
            nvidia.com/gpu: 16
        volumeMounts:
        - {name: shm, mountPath: /dev/shm}
      volumes:
      - name: shm
        emptyDir: {medium: Memory, sizeLimit: 16Gi}
