apiVersion: v1
kind: Namespace
metadata: {name: ml}
---
apiVersion: v1
kind: Namespace
metadata: {name: other}
---
apiVersion: v1
kind: LimitRange
metadata: {namespace: ml, name: sizes}
spec:
  limits: [{type: Pod, max: {nvidia.com/gpu: 16}}]
---
apiVersion: v1
kind: Secret
metadata:
  namespace: ml
  name: token
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"stringData": {"token": "hunter2"}}'}
stringData: {token: hunter2}
---
apiVersion: v1
kind: ConfigMap
metadata: {namespace: ml, name: settings}
data: {password: hunter2}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: h100}
spec: {nodeLabels: {pool: h100}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: research}
spec:
  namespaceSelector: {}
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors: [{name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 20}]}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {namespace: ml, name: gpus}
spec: {clusterQueue: research}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {namespace: other, name: gpus}
spec: {clusterQueue: research}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {namespace: ml, name: member}
rules:
- {apiGroups: [""], resources: [namespaces, pods, limitranges, resourcequotas, configmaps, events], verbs: [get, list]}
- {apiGroups: [batch], resources: [jobs], verbs: [get, list]}
- {apiGroups: [kueue.x-k8s.io], resources: [workloads, localqueues], verbs: [get, list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {namespace: ml, name: member}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: member}
subjects: [{apiGroup: rbac.authorization.k8s.io, kind: User, name: member}]
