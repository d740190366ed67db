apiVersion: v1
kind: Pod
metadata: {name: name}
spec:
  volumes: [{name: w, image: {reference: "weights:1"}}, {name: w, emptyDir: {}}]
  containers: [{name: main, image: trainer:1}]
---
apiVersion: v1
kind: Pod
metadata: {name: path}
spec:
  volumes: [{name: w, image: {reference: "weights:1"}}, {name: v, emptyDir: {}}]
  containers: [{name: c, image: i, volumeMounts: [{name: w, mountPath: /w}, {name: v, mountPath: /w}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: two-others}
spec:
  volumes: [{name: w, emptyDir: {}}, {name: w, image: {reference: "weights:1"}}, {name: w, emptyDir: {}}]
  containers: [{name: main, image: trainer:1}]
