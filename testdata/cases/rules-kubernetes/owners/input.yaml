apiVersion: v1
kind: Pod
metadata:
  name: repeated
  ownerReferences:
  - {apiVersion: batch/v1, kind: Job, name: parent, uid: "1", controller: true}
  - {apiVersion: batch/v1, kind: Job, name: parent, uid: "1", controller: true}
spec:
  containers:
  - name: main
    image: trainer:1.4
---
apiVersion: v1
kind: Pod
metadata:
  name: two
  ownerReferences:
  - {apiVersion: batch/v1, kind: Job, name: parent, uid: "1", controller: true}
  - {apiVersion: batch/v1, kind: Job, name: parent, uid: "2", controller: true}
spec:
  containers:
  - name: main
    image: trainer:1.4
