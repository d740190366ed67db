apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: cluster-policy}
spec:
  dcgm: {version: "4"}
  driver: {manager: {repository: r.example, image: m}}
  operator: {}
  daemonsets: {}
  toolkit: {}
  devicePlugin: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
