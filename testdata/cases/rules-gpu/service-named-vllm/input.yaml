apiVersion: v1
kind: Service
metadata: {name: vllm}
spec:
  ports: [{port: 8000}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: chat}
spec:
  selector: {matchLabels: {app: chat}}
  template:
    metadata: {labels: {app: chat}}
    spec:
      containers:
        - name: main
          image: vllm/vllm-openai:v0.10.1
          resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: no-links}
spec:
  selector: {matchLabels: {app: no-links}}
  template:
    metadata: {labels: {app: no-links}}
    spec:
      enableServiceLinks: false
      containers:
        - name: main
          image: vllm/vllm-openai:v0.10.1
          resources: {limits: {nvidia.com/gpu: 1}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: own-port}
spec:
  selector: {matchLabels: {app: own-port}}
  template:
    metadata: {labels: {app: own-port}}
    spec:
      containers:
        - name: main
          image: vllm/vllm-openai:v0.10.1
          resources: {limits: {nvidia.com/gpu: 1}}
          env: [{name: VLLM_PORT, value: '9000'}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: main
          image: trainer:1
