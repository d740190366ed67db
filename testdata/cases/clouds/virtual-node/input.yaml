apiVersion: batch/v1
kind: Job
metadata:
  name: cpu
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: virtual-kubelet.io/provider, operator: Exists}]
      containers:
      - name: main
        image: train:1
        resources:
          limits: {cpu: 2}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: gpus
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: virtual-kubelet.io/provider, operator: Exists}]
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 64}
