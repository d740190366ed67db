apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: train, namespace: default}
spec:
  queueName: queued
  podSets:
  - name: main
    count: 1
    template:
      spec:
        restartPolicy: Never
        nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
        containers:
        - name: main
          image: registry.example.com/train:1
          resources:
            limits: {nvidia.com/gpu: 1}
