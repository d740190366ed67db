apiVersion: apps/v1
kind: Deployment
metadata: {name: liveness}
spec:
  selector: {matchLabels: {app: liveness}}
  template:
    metadata: {labels: {app: liveness}}
    spec:
      containers:
        - name: main
          image: vllm/vllm-openai:v0.10.1
          resources: {limits: {nvidia.com/gpu: 1}}
          livenessProbe: {httpGet: {port: 8000}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: startup}
spec:
  selector: {matchLabels: {app: startup}}
  template:
    metadata: {labels: {app: startup}}
    spec:
      containers:
        - name: main
          image: ghcr.io/huggingface/text-generation-inference:3
          resources: {limits: {nvidia.com/gpu: 1}}
          startupProbe: {httpGet: {port: 8000}, failureThreshold: 6}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: patient}
spec:
  selector: {matchLabels: {app: patient}}
  template:
    metadata: {labels: {app: patient}}
    spec:
      containers:
        - name: main
          image: vllm/vllm-openai:v0.10.1
          resources: {limits: {nvidia.com/gpu: 1}}
          startupProbe: {httpGet: {port: 8000}, failureThreshold: 60}
          livenessProbe: {httpGet: {port: 8000}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: readiness}
spec:
  selector: {matchLabels: {app: readiness}}
  template:
    metadata: {labels: {app: readiness}}
    spec:
      containers:
        - name: main
          image: vllm/vllm-openai:v0.10.1
          resources: {limits: {nvidia.com/gpu: 1}}
          readinessProbe: {httpGet: {port: 8000}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: router}
spec:
  selector: {matchLabels: {app: router}}
  template:
    metadata: {labels: {app: router}}
    spec:
      containers:
        - name: main
          image: vllm/vllm-router:1
          livenessProbe: {httpGet: {port: 8000}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: no-gpu}
spec:
  selector: {matchLabels: {app: no-gpu}}
  template:
    metadata: {labels: {app: no-gpu}}
    spec:
      containers:
        - name: main
          image: vllm/vllm-openai:v0.10.1
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: cpu-build}
spec:
  selector: {matchLabels: {app: cpu-build}}
  template:
    metadata: {labels: {app: cpu-build}}
    spec:
      containers:
        - name: main
          image: vllm/vllm-openai-cpu:v0.15.0
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: client}
spec:
  selector: {matchLabels: {app: client}}
  template:
    metadata: {labels: {app: client}}
    spec:
      containers:
        - name: main
          image: vllm/vllm-openai:v0.10.1
          command: [vllm, bench, serve]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: claim}
spec:
  selector: {matchLabels: {app: claim}}
  template:
    metadata: {labels: {app: claim}}
    spec:
      resourceClaims: [{name: gpu, resourceClaimTemplateName: one-gpu}]
      containers:
        - name: main
          image: vllm/vllm-openai:v0.10.1
          resources: {claims: [{name: gpu}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: by-hand}
spec:
  selector: {matchLabels: {app: by-hand}}
  template:
    metadata: {labels: {app: by-hand}}
    spec:
      containers:
        - name: main
          image: trainer:1
          env: [{name: NVIDIA_VISIBLE_DEVICES, value: all}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: hidden}
spec:
  selector: {matchLabels: {app: hidden}}
  template:
    metadata: {labels: {app: hidden}}
    spec:
      containers:
        - name: main
          image: trainer:1
          env: [{name: NVIDIA_VISIBLE_DEVICES, value: void}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: exporter}
spec:
  selector: {matchLabels: {app: exporter}}
  template:
    metadata: {labels: {app: exporter}}
    spec:
      containers:
        - name: main
          image: trainer:1
          env: [{name: NVIDIA_VISIBLE_DEVICES, value: all}]
