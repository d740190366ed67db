apiVersion: v1
kind: Node
metadata:
  name: system-1
  labels: {eks.amazonaws.com/nodegroup: system}
  resourceVersion: "7"
status:
  allocatable: {cpu: 4, memory: 16Gi}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: coredns, namespace: kube-system}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: kube-root-ca.crt, namespace: default}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  scope: Cluster
