apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: cluster-policy}
spec:
  cdi: {nriPluginEnabled: true}
  toolkit: {enabled: false}
  operator: {}
  daemonsets: {}
  driver: {}
  devicePlugin: {}
  dcgm: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
