apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: cluster-policy}
spec:
  daemonsets: {tolerations: [{key: dedicated, operator: Exists}]}
  driver: {useOpenKernelModules: true}
  validator:
    imagePullPolicy: always
    env: [{name: DISABLE_DEV_CHAR_SYMLINK_CREATION, value: "true"}]
  operator: {}
  toolkit: {}
  devicePlugin: {}
  dcgm: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
