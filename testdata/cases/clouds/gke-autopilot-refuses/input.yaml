apiVersion: batch/v1
kind: Job
metadata: {name: no-accelerator}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata: {name: class-without-gpus}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/compute-class: cpus}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata: {name: class-with-gpus}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/compute-class: l4}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata: {name: class-of-namespace, namespace: vision}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {nvidia.com/gpu: 1, cpu: 6}
---
apiVersion: batch/v1
kind: Job
metadata: {name: toleration-alone}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 100m, memory: 100Mi}
      tolerations:
      - {key: nvidia.com/gpu, operator: Exists}
---
apiVersion: batch/v1
kind: Job
metadata: {name: toleration-with-gpu}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-tesla-t4}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {nvidia.com/gpu: 1}
      tolerations:
      - {key: nvidia.com/gpu, operator: Exists}
---
apiVersion: batch/v1
kind: Job
metadata: {name: node-pool}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-nodepool: pool-1}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 100m, memory: 100Mi}
---
apiVersion: batch/v1
kind: Job
metadata: {name: own-label}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {team: speech}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 100m, memory: 100Mi}
---
apiVersion: batch/v1
kind: Job
metadata: {name: much-storage}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {ephemeral-storage: 11Gi}
---
apiVersion: batch/v1
kind: Job
metadata: {name: some-storage}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 100m, memory: 100Mi, ephemeral-storage: 10Gi}
---
apiVersion: batch/v1
kind: Job
metadata: {name: privileged}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {nvidia.com/gpu: 1}
        securityContext: {privileged: true}
---
apiVersion: batch/v1
kind: Job
metadata: {name: host-network}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {nvidia.com/gpu: 1}
      hostNetwork: true
---
apiVersion: batch/v1
kind: Job
metadata: {name: sys-admin}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {nvidia.com/gpu: 1}
        securityContext:
          capabilities:
            add: [SYS_PTRACE, SYS_ADMIN]
---
apiVersion: batch/v1
kind: Job
metadata: {name: host-port}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {nvidia.com/gpu: 1}
        ports:
        - {containerPort: 80, hostPort: 80}
---
apiVersion: batch/v1
kind: Job
metadata: {name: host-folder}
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {nvidia.com/gpu: 1}
        volumeMounts:
        - {name: host, mountPath: /host, readOnly: true}
      volumes:
      - name: host
        hostPath: {path: /mnt/data}
---
apiVersion: batch/v1
kind: Job
metadata: {name: host-logs}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 100m, memory: 100Mi}
        volumeMounts:
        - {name: host, mountPath: /host, readOnly: true}
      volumes:
      - name: host
        hostPath: {path: /var/log}
---
apiVersion: batch/v1
kind: Job
metadata: {name: maybe-an-agent}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 100m, memory: 100Mi}
        securityContext: {privileged: true}
---
apiVersion: batch/v1
kind: Job
metadata: {name: of-gke, namespace: kube-system}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: registry.example.com/train:1
        resources:
          limits: {cpu: 100m, memory: 100Mi}
        securityContext: {privileged: true}
