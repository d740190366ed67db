apiVersion: v1
kind: Pod
metadata:
  name: exists
spec:
  containers:
  - name: main
    image: trainer:1.4
  tolerations: [{key: nvidia.com/gpu, operator: Exists, value: present}]
---
apiVersion: v1
kind: Pod
metadata:
  name: compares
spec:
  containers:
  - name: main
    image: trainer:1.4
  tolerations: [{key: tier, operator: Gt, value: "3"}]
---
apiVersion: v1
kind: Pod
metadata:
  name: space
spec:
  containers:
  - name: main
    image: trainer:1.4
  nodeSelector: {nvidia.com/gpu.product: NVIDIA H100}
---
apiVersion: v1
kind: Pod
metadata:
  name: prefers
spec:
  containers:
  - name: main
    image: trainer:1.4
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 1, preference: {matchExpressions: [{key: gpu, operator: In, values: [NVIDIA H100]}]}}
---
apiVersion: v1
kind: Pod
metadata:
  name: no-key
spec:
  containers:
  - name: main
    image: trainer:1.4
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {}}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: twice
spec:
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - name: main
        image: trainer:1.4
      topologySpreadConstraints:
      - {maxSkew: 0, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: serve}}, matchLabelKeys: [app]}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: spread
spec:
  selector: {matchLabels: {app: serve}}
  template:
    metadata:
      labels: {app: serve}
    spec:
      containers:
      - name: main
        image: trainer:1.4
      topologySpreadConstraints:
      - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: serve}}, matchLabelKeys: [pod-template-hash]}
