apiVersion: nvidia.com/v1
kind: ClusterPolicy
metadata: {name: cluster-policy}
spec:
  daemonsets:
    updateStrategy: OnDelete
    rollingUpdate: {maxUnavailable: one}
    tolerations: [{operator: Exists}]
  driver: {useNvidiaDriverCRD: true, usePrecompiled: true, version: "580"}
  gds: {enabled: true, version: "2"}
  cdi: {nriPluginEnabled: true}
  vfioManager: {enabled: true, version: v1}
  devicePlugin: {enabled: false}
  validator:
    image: r.example/validator:v1
    env: [{name: TZ, value: UTC}]
    toolkit: {env: [{name: NODE_NAME, value: a}]}
    cuda: {env: [{name: NODE_NAME, value: a}, {name: NODE_NAME}]}
    plugin: {env: [{name: NODE_NAME, value: a}]}
    vfioPCI: {env: [{name: NODE_NAME, value: a}]}
  operator: {}
  toolkit: {}
  dcgm: {}
  dcgmExporter: {}
  gfd: {}
  nodeStatusExporter: {}
