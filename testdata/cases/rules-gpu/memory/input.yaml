apiVersion: batch/v1
kind: Job
metadata: {name: milli}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {memory: 512m}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: bytes}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          resources: {requests: {memory: 4096}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: fraction}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {memory: 1288490188800m}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: small}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {memory: 8Mi}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: ram-disk}
spec:
  template:
    spec:
      restartPolicy: Never
      volumes: [{name: shm, emptyDir: {medium: Memory, sizeLimit: 32Gi}}]
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {memory: 16Gi}}
          volumeMounts: [{name: shm, mountPath: /dev/shm/}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: disk}
spec:
  template:
    spec:
      restartPolicy: Never
      volumes: [{name: shm, emptyDir: {sizeLimit: 60Gi}}]
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {ephemeral-storage: 10Gi}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: equal}
spec:
  template:
    spec:
      restartPolicy: Never
      volumes: [{name: shm, emptyDir: {medium: Memory, sizeLimit: 16Gi}}]
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {memory: 16Gi}}
          volumeMounts: [{name: shm, mountPath: /dev/shm/}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: other-limit}
spec:
  template:
    spec:
      restartPolicy: Never
      volumes: [{name: shm, emptyDir: {sizeLimit: 60Gi}}]
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {memory: 1Gi}}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: small-head}
spec:
  headGroupSpec:
    template:
      spec:
        containers:
          - name: main
            image: trainer:1
            resources: {limits: {memory: 1Gi}}
