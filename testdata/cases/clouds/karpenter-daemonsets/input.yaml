apiVersion: batch/v1
kind: Job
metadata:
  name: beside-one
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: train:1
        resources:
          limits: {cpu: 6}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: not-beside-one
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/nodepool: any}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {cpu: 7}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: beside-two
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: train:1
        resources:
          limits: {cpu: 4, nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: not-beside-two
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: train:1
        resources:
          limits: {cpu: 6, nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: beside-none
spec:
  template:
    spec:
      restartPolicy: Never
      tolerations: [{key: dedicated, operator: Exists}]
      containers:
      - name: main
        image: train:1
        resources:
          limits: {cpu: 7}
