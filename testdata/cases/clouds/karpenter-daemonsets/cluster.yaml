apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: default
spec:
  amiSelectorTerms: [{alias: al2023@latest}]
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: any
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: node.kubernetes.io/instance-type, operator: In, values: ["g6.2xlarge", "m5.2xlarge"]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: tainted
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      taints: [{key: dedicated, effect: NoSchedule}]
      requirements:
      - {key: node.kubernetes.io/instance-type, operator: In, values: ["c5.2xlarge"]}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: logs, namespace: kube-system}
spec:
  selector: {matchLabels: {app: logs}}
  template:
    metadata: {labels: {app: logs}}
    spec:
      containers: [{name: main, image: agent:1, resources: {requests: {cpu: 1}}}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: gpu-metrics, namespace: kube-system}
spec:
  selector: {matchLabels: {app: gpu-metrics}}
  template:
    metadata: {labels: {app: gpu-metrics}}
    spec:
      nodeSelector: {karpenter.k8s.aws/instance-gpu-manufacturer: nvidia}
      containers: [{name: main, image: agent:1, resources: {requests: {cpu: 2}}}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: by-later-label, namespace: kube-system}
spec:
  selector: {matchLabels: {app: by-later-label}}
  template:
    metadata: {labels: {app: by-later-label}}
    spec:
      nodeSelector: {nvidia.com/gpu.present: "true"}
      containers: [{name: main, image: agent:1, resources: {requests: {cpu: 4}}}]
