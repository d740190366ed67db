apiVersion: v1
kind: Pod
metadata:
  name: a
spec:
  containers:
    - name: main
      image: {{ .Values.image }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: after
