apiVersion: v1
kind: ConfigMap
metadata:
  name: twice
data:
  a: b
data:
  c: d
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: first
...
apiVersion: v1
kind: ConfigMap
metadata:
  name: lost
---
apiVersion: v1
kind: Pod
metadata:
  name: leftover
spec:
  containers:
    - name: main
      image: "{{ .Values.image }}"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: alerts
data:
  summary: "{{ $labels.pod }} is down"
