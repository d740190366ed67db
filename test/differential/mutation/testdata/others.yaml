# Valid objects that make no pods. willrun knows only the commonest refusals of these kinds.
apiVersion: v1
kind: Service
metadata: {name: serve}
spec:
  selector: {app: serve}
  ports: [{name: http, port: 80, targetPort: http}, {name: stats, port: 9090, protocol: UDP}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {train.yaml: "epochs: 3"}
binaryData: {seed: AQI=}
---
apiVersion: v1
kind: Secret
metadata: {name: registry}
type: kubernetes.io/dockerconfigjson
stringData: {.dockerconfigjson: "{}"}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: datasets}
spec:
  accessModes: [ReadWriteMany]
  storageClassName: shared
  resources: {requests: {storage: 1Ti}}
  dataSource: {kind: PersistentVolumeClaim, name: seed}
---
apiVersion: v1
kind: LimitRange
metadata: {name: bounds}
spec:
  limits:
  - {type: Container, min: {cpu: 500m}, defaultRequest: {cpu: 1}, default: {cpu: 2}, max: {cpu: 4, nvidia.com/gpu: 2}}
  - {type: PersistentVolumeClaim, max: {storage: 1Ti}}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: team}
spec:
  hard: {requests.cpu: 64, requests.nvidia.com/gpu: 8, pods: 20}
  scopes: [NotTerminating]
  scopeSelector:
    matchExpressions: [{scopeName: PriorityClass, operator: In, values: [batch]}]
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: batch}
value: 1000
preemptionPolicy: Never
