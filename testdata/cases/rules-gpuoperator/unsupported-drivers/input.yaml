apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: cluster-policy}
spec:
  mig: {strategy: mixed}
  gds: {enabled: true}
  driver: {repository: r.example, image: driver, version: 570.133.20, kernelModuleType: proprietary}
  operator: {}
  daemonsets: {}
  toolkit: {}
  devicePlugin: {}
  dcgm: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
