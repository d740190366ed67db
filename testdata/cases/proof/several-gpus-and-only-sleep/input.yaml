apiVersion: v1
kind: Pod
metadata:
  name: hold-a-node
spec:
  restartPolicy: Never
  containers:
  - name: idle
    image: busybox:1.37
    command: [sh, -c, "echo holding; sleep 900"]
    resources:
      limits: {nvidia.com/gpu: 8}
---
apiVersion: v1
kind: Pod
metadata:
  name: probe
spec:
  restartPolicy: Never
  containers:
  - name: idle
    image: busybox:1.37
    command: [nvidia-smi, -L]
    resources:
      limits: {nvidia.com/gpu: 8}
---
apiVersion: v1
kind: Pod
metadata:
  name: sleeps-then-trains
spec:
  restartPolicy: Never
  containers:
  - name: idle
    image: busybox:1.37
    command: [sh, -c, "echo holding; sleep 9; python train.py"]
    resources:
      limits: {nvidia.com/gpu: 8}
---
apiVersion: v1
kind: Pod
metadata:
  name: unknown-program
spec:
  restartPolicy: Never
  containers:
  - name: idle
    image: busybox:1.37
    command: [sh, -c, "echo holding; $RUN; sleep 900"]
    resources:
      limits: {nvidia.com/gpu: 8}
---
apiVersion: v1
kind: Pod
metadata:
  name: entrypoint
spec:
  restartPolicy: Never
  containers:
  - name: idle
    image: busybox:1.37
    args: [sh, -c, "echo holding; sleep 900"]
    resources:
      limits: {nvidia.com/gpu: 8}
