# One image holds all three programs. Build it from the Dockerfile and push it where your nodes can pull it.
image:
  repository: willrun
  # The chart's appVersion unless set.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# Render the Namespace too, with Pod Security labels. Meant for `helm template`.
createNamespace: false

manager:
  replicas: 2
  # 0 logs decisions and faults; 1 and more are for debugging.
  verbosity: 0
  # Go's collector is held to the memory limit.
  resources:
    requests: {cpu: 100m, memory: 256Mi}
    limits: {memory: 1Gi}
  priorityClassName: ""
  nodeSelector: {}
  tolerations: []
  # Grant the right to change Nodes, which the Policy's gpuHealth.taint needs.
  mayTaintNodes: false

webhook:
  timeoutSeconds: 3
  # The release's own namespace is always left out too.
  excludedNamespaces: [kube-system, kube-public, kube-node-lease, kueue-system]
  # Let cert-manager make the certificate. Otherwise the manager makes and rotates its own.
  certManager: false

# Make an AdmissionCheck of this name for ClusterQueues to list. It needs Kueue's CRDs; "" makes none.
admissionCheck: ""

# The spec of the Policy "default". Left empty, the chart makes none.
policy: {}
