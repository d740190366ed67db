apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: cluster-policy}
spec:
  mig: {strategy: single}
  validator:
    image: registry.example.com/willrun:v0.1.0
    imagePullSecrets: [registry-login]
    cuda:
      env:
        - {name: NVIDIA_VISIBLE_DEVICES, value: all}
  operator: {}
  daemonsets: {}
  driver: {}
  toolkit: {}
  devicePlugin: {}
  dcgm: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
