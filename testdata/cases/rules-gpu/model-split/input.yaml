apiVersion: apps/v1
kind: Deployment
metadata: {name: args}
spec:
  selector: {matchLabels: {app: args}}
  template:
    metadata: {labels: {app: args}}
    spec:
      hostIPC: true
      containers:
        - name: main
          image: vllm/vllm-openai:v0.10.1
          resources: {limits: {nvidia.com/gpu: 2}}
          args: [--tensor_parallel_size=4]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: pipeline}
spec:
  selector: {matchLabels: {app: pipeline}}
  template:
    metadata: {labels: {app: pipeline}}
    spec:
      hostIPC: true
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 2}}
          command: [sh, -c, 'vllm serve chat -tp $TP -pp 2']
          env: [{name: TP, value: '2'}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: sglang}
spec:
  selector: {matchLabels: {app: sglang}}
  template:
    metadata: {labels: {app: sglang}}
    spec:
      hostIPC: true
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 1}}
          command: [python3, -m, sglang.launch_server, --tp, '2']
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: small-group}
spec:
  leaderWorkerTemplate:
    size: 2
    workerTemplate:
      spec:
        hostIPC: true
        containers:
          - name: main
            image: trainer:1
            resources: {limits: {nvidia.com/gpu: 4}}
            command: [vllm, serve, -tp=8, '--pipeline-parallel-size=$(LWS_GROUP_SIZE)']
---
apiVersion: leaderworkerset.x-k8s.io/v1
kind: LeaderWorkerSet
metadata: {name: group}
spec:
  leaderWorkerTemplate:
    size: 2
    workerTemplate:
      spec:
        hostIPC: true
        containers:
          - name: main
            image: trainer:1
            resources: {limits: {nvidia.com/gpu: 4}}
            command: [vllm, serve, -tp=8]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: equal}
spec:
  selector: {matchLabels: {app: equal}}
  template:
    metadata: {labels: {app: equal}}
    spec:
      hostIPC: true
      containers:
        - name: main
          image: vllm/vllm-openai:v0.10.1
          resources: {limits: {nvidia.com/gpu: 2}}
          args: [-tp, '2']
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: unresolved}
spec:
  selector: {matchLabels: {app: unresolved}}
  template:
    metadata: {labels: {app: unresolved}}
    spec:
      hostIPC: true
      containers:
        - name: main
          image: vllm/vllm-openai:v0.10.1
          resources: {limits: {nvidia.com/gpu: 2}}
          args: [-tp, '$(TP)']
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: outside-ray}
spec:
  selector: {matchLabels: {app: outside-ray}}
  template:
    metadata: {labels: {app: outside-ray}}
    spec:
      hostIPC: true
      containers:
        - name: main
          image: vllm/vllm-openai:v0.10.1
          resources: {limits: {nvidia.com/gpu: 1}}
          args: [-tp=8]
          env: [{name: RAY_ADDRESS, value: 'head:6379'}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: tpu}
spec:
  selector: {matchLabels: {app: tpu}}
  template:
    metadata: {labels: {app: tpu}}
    spec:
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {google.com/tpu: 4}}
          command: [vllm, serve, -tp=8]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: other-program}
spec:
  selector: {matchLabels: {app: other-program}}
  template:
    metadata: {labels: {app: other-program}}
    spec:
      hostIPC: true
      containers:
        - name: main
          image: trainer:1
          resources: {limits: {nvidia.com/gpu: 1}}
          command: [convert, --tp=8]
---
apiVersion: v1
kind: Pod
metadata: {name: uneven}
spec:
  hostIPC: true
  containers:
    - name: main
      image: trainer:1
      resources: {limits: {nvidia.com/gpu: 6}}
      command: [vllm, serve, -tp=8]
