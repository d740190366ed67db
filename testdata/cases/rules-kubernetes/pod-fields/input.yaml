apiVersion: v1
kind: Pod
metadata:
  name: no-server
spec:
  containers:
  - name: main
    image: trainer:1.4
  dnsPolicy: None
  activeDeadlineSeconds: 0
---
apiVersion: batch/v1
kind: Job
metadata:
  name: gated
spec:
  template:
    spec:
      containers:
      - name: main
        image: trainer:1.4
      restartPolicy: Never
      nodeName: node-1
      schedulingGates: [{name: quota}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: shards
spec:
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - name: main
        image: trainer:1.4
      hostname: Not_Used
