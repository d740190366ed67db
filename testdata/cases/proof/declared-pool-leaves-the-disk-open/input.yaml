apiVersion: batch/v1
kind: Job
metadata: {name: disk}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer
        resources: {limits: {nvidia.com/gpu: 1, ephemeral-storage: 10Gi}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: other-gpu}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer
        resources: {limits: {amd.com/gpu: 1}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: stated-as-none}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer
        resources: {limits: {example.com/fpga: 1}}
