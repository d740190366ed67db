apiVersion: v1
kind: Pod
metadata: {name: above-limit}
spec:
  containers: [{name: c, image: i, resources: {requests: {cpu: 2}, limits: {cpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: mount}
spec:
  containers: [{name: c, image: i, volumeMounts: [{name: token, mountPath: /token}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: negative}
spec:
  containers: [{name: c, image: i, resources: {limits: {cpu: -1}}}]
