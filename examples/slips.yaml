apiVersion: v1
kind: Pod
metadata:
  name: notebook
spec:
  containers:
    - name: main
      image: registry.example.com/ml/notebook:2.4.1
      nodeSelector: {pool: l4}
      env:
        - name: PORT
          value: 8888  # the proxy expects this
      resources:
        limits:
          memory: 16GB
