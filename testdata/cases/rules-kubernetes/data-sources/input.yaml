apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: nameless
spec:
  volumeClaimTemplates:
  - metadata: {name: state}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSourceRef: {namespace: data, kind: PersistentVolumeClaim}}
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - name: main
        image: trainer:1.4
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: dropped
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, dataSource: {kind: Bucket, name: data}}
