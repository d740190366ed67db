apiVersion: batch/v1
kind: Job
metadata: {name: no-requests}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: 'registry.example.com/train:1'}
---
apiVersion: batch/v1
kind: Job
metadata: {name: general}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 12, memory: 48Gi}
---
apiVersion: batch/v1
kind: Job
metadata: {name: balanced}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/compute-class: Balanced}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 60, memory: 200Gi}
---
apiVersion: batch/v1
kind: Job
metadata: {name: performance}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/compute-class: Performance, cloud.google.com/machine-family: c3}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 20, memory: 30Gi, ephemeral-storage: 100Gi}
---
apiVersion: batch/v1
kind: Job
metadata: {name: arm}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {kubernetes.io/arch: arm64}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 3, memory: 8Gi}
---
apiVersion: batch/v1
kind: Job
metadata: {name: separate}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {team: speech}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 1, memory: 1Gi}
      tolerations:
      - {key: team, value: speech, effect: NoSchedule}
---
apiVersion: batch/v1
kind: Job
metadata: {name: above-general}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 64}
---
apiVersion: batch/v1
kind: Job
metadata: {name: no-such-class}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/compute-class: fast}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata: {name: other-vendor}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {amd.com/gpu: 1}
