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
---
apiVersion: v1
kind: Pod
metadata: {name: no-limit}
spec:
  containers: [{name: c, image: i, resources: {requests: {hugepages-2Mi: 2Mi, cpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: security, namespace: restricted}
spec:
  containers: [{name: main, image: trainer:1}]
---
apiVersion: v1
kind: Pod
metadata: {name: quota, namespace: quota}
spec:
  containers: [{name: main, image: trainer:1}]
---
apiVersion: v1
kind: Pod
metadata: {name: unbounded, namespace: bounded}
spec:
  containers: [{name: main, image: trainer:1}]
---
apiVersion: v1
kind: Pod
metadata: {name: too-large, namespace: bounded}
spec:
  containers: [{name: c, image: i, resources: {limits: {cpu: 8}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: above-limit}
spec:
  containers: [{name: c, image: i, resources: {requests: {cpu: 2}, limits: {cpu: 1}}}]
