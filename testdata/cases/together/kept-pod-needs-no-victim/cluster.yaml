apiVersion: v1
kind: Node
metadata: {name: cordoned}
spec: {unschedulable: true}
status: {allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 1}}
---
apiVersion: v1
kind: Node
metadata: {name: free}
status: {allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 1}}
---
apiVersion: v1
kind: Node
metadata: {name: busy}
status: {allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 1}}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1000}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve, namespace: default}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector: {matchLabels: {app: serve}}
  template:
    metadata: {labels: {app: serve}}
    spec:
      priorityClassName: high
      containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: serve-5d9c7b6f4d-x7k2p
  namespace: default
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: serve-5d9c7b6f4d, uid: serve-5d9c7b6f4d, controller: true}]
spec:
  nodeName: cordoned
  priority: 1000
  containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
status: {phase: Running}
---
apiVersion: batch/v1
kind: Job
metadata: {name: low, namespace: default}
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: low-x7k2p
  namespace: default
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: low, uid: low, controller: true}]
spec:
  nodeName: busy
  containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
status: {phase: Running}
