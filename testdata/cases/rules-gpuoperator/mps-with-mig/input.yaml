apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: cluster-policy}
spec:
  mig: {strategy: mixed}
  devicePlugin: {config: {name: sharing}}
  operator: {}
  daemonsets: {}
  driver: {}
  toolkit: {}
  dcgm: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: sharing}
data:
  any: |
    sharing:
      mps: {resources: [{name: nvidia.com/gpu, replicas: 4}]}
