apiVersion: v1
kind: Pod
metadata:
  name: three
spec:
  containers:
  - name: main
    image: trainer:1.4
    imagePullPolicy: always
  initContainers: [{name: main}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: padded
spec:
  template:
    spec:
      containers:
      - name: main
        image: "trainer:1.4 "
      restartPolicy: Never
---
apiVersion: v1
kind: Pod
metadata:
  name: sidecar
spec:
  containers:
  - name: main
    image: trainer:1.4
  initContainers: [{name: proxy, image: proxy, restartPolicy: Always}]
