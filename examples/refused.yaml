apiVersion: batch/v1
kind: Job
metadata:
  name: finetune
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1.4
        resources:
          requests:
            nvidia.com/gpu: 1
        volumeMounts:
        - name: dataset
          mountPath: /data
      volumes:
      - name: datasets
        persistentVolumeClaim:
          claimName: datasets
