apiVersion: v1
kind: Pod
metadata:
  name: edge
spec:
  containers:
  - name: proxy
    image: envoyproxy/envoy:v1.34.1
    command: [envoy]
    args: ["--config-path /etc/edge/proxy.yaml", "--concurrency 2"]
---
apiVersion: v1
kind: Pod
metadata:
  name: entrypoint
spec:
  containers:
  - name: proxy
    image: envoyproxy/envoy:v1.34.1
    args: ["--config-path /etc/edge/proxy.yaml", "--concurrency 2"]
---
apiVersion: v1
kind: Pod
metadata:
  name: other
spec:
  containers:
  - name: proxy
    image: envoyproxy/envoy:v1.34.1
    command: [haproxy]
    args: ["--config-path /etc/edge/proxy.yaml", "--concurrency 2"]
