apiVersion: v1
kind: Pod
metadata: {name: mount}
spec:
  containers: [{name: c, image: i, volumeMounts: [{name: token, mountPath: /token}]}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: mount}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: c, image: i, volumeMounts: [{name: token, mountPath: /token}]}]
