apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: cluster-policy}
spec:
  driver: {enabled: false}
  toolkit: {installDir: /home/kubernetes/bin/nvidia}
  hostPaths: {driverInstallDir: /home/kubernetes/bin/nvidia}
  operator: {}
  daemonsets: {}
  devicePlugin: {}
  dcgm: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
