apiVersion: v1
kind: Service
metadata:
  name: unnamed
spec: {ports: [{port: 8000}, {name: stats, port: 9090, nodePort: 30090}]}
---
apiVersion: v1
kind: Service
metadata:
  name: peers
spec: {clusterIP: None}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: nested
data: {configs/train.yaml: ""}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: flat
data: {.env: ""}
---
apiVersion: v1
kind: Secret
metadata:
  name: half
type: kubernetes.io/tls
stringData: {tls.crt: ""}
