apiVersion: v1
kind: Pod
metadata:
  name: both
spec:
  containers:
  - name: main
    image: trainer:1.4
    securityContext: {privileged: true, allowPrivilegeEscalation: false}
---
apiVersion: v1
kind: Pod
metadata:
  name: windows
spec:
  containers:
  - name: main
    image: trainer:1.4
  os: {name: windows}
  securityContext: {runAsUser: 1000}
---
apiVersion: v1
kind: Pod
metadata:
  name: linux
spec:
  containers:
  - name: main
    image: trainer:1.4
    securityContext: {allowPrivilegeEscalation: false, capabilities: {add: [SYS_ADMIN]}}
  os: {name: linux}
  securityContext: {runAsUser: 1000}
