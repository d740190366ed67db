apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: default
spec:
  amiSelectorTerms: [{alias: al2023@latest}]
status:
  subnets: [{zone: north-1a}, {zone: north-1b}, {zone: north-1c}]
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: general
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: node.kubernetes.io/instance-type, operator: In, values: [m5.2xlarge, m7g.2xlarge]}
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: exporter
  namespace: default
spec:
  selector: {matchLabels: {app: exporter}}
  template:
    metadata:
      labels: {app: exporter}
    spec:
      nodeSelector: {kubernetes.io/arch: amd64}
      containers:
      - name: main
        image: exporter:1
        ports: [{containerPort: 9100, hostPort: 9100}]
