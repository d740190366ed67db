apiVersion: v1
kind: Pod
metadata:
  name: typo
spec:
  containers:
  - name: main
    image: trainer:1.4
    volumeMounts: [{name: dataset, mountPath: /data, subPath: /train}]
  volumes: [{name: datasets}]
---
apiVersion: v1
kind: Pod
metadata:
  name: decimal
spec:
  containers:
  - name: main
    image: trainer:1.4
  volumes: [{name: token, emptyDir: {}, secret: {secretName: hub, defaultMode: 644}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: sourceless
spec:
  containers:
  - name: main
    image: trainer:1.4
    volumeMounts: [{name: state, mountPath: /state}]
  volumes: [{name: state}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: shards
spec:
  volumeClaimTemplates:
  - metadata: {name: state}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - name: main
        image: trainer:1.4
        volumeMounts: [{name: state, mountPath: /state}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: short
spec:
  volumeClaimTemplates:
  - metadata: {name: state}
    spec: {accessModes: [RWO], resources: {requests: {storage: 1Gi}}}
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - name: main
        image: trainer:1.4
        volumeMounts: [{name: state, mountPath: /state}]
