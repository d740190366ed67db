apiVersion: apps/v1
kind: Deployment
metadata:
  name: stored
spec:
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - name: main
        image: trainer:1.4
        volumeMounts: [{name: data, mountPath: /data}, {name: cache, mountPath: /data}]
      volumes: [{name: data}, {name: cache}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: new
spec:
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - name: main
        image: trainer:1.4
        volumeMounts: [{name: data, mountPath: /data}, {name: cache, mountPath: /data}]
      volumes: [{name: data}, {name: cache}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: doubled
spec:
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - {name: main, image: trainer, resources: {requests: {cpu: 1}}}
      - name: main
        image: trainer:1.4
        resources: {requests: {cpu: 1}}
      resources: {requests: {cpu: 1}}
