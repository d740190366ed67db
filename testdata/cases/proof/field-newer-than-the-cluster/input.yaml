apiVersion: v1
kind: Pod
metadata: {name: p, namespace: ml}
spec:
  volumes: [{name: v, emptyDir: {}}]
  containers: [{name: c, image: i, volumeMounts: [{name: v, mountPath: /v, bindMountOptions: [noexec]}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: plain}
spec:
  containers: [{name: main, image: trainer:1}]
