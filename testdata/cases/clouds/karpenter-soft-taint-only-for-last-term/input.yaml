apiVersion: v1
kind: Pod
metadata: {name: first-term}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions: [{key: node.kubernetes.io/instance-type, operator: In, values: [g6.2xlarge]}]
        - matchExpressions: [{key: node.kubernetes.io/instance-type, operator: In, values: [g5.8xlarge]}]
  containers:
  - {name: main, image: "trainer:1", resources: {requests: {cpu: 3955m}}}
---
apiVersion: v1
kind: Pod
metadata: {name: last-term}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions: [{key: node.kubernetes.io/instance-type, operator: In, values: [g5.8xlarge]}]
        - matchExpressions: [{key: node.kubernetes.io/instance-type, operator: In, values: [g6.2xlarge]}]
  containers:
  - {name: main, image: "trainer:1", resources: {requests: {cpu: 3955m}}}
---
apiVersion: v1
kind: Pod
metadata: {name: tolerates}
spec:
  tolerations: [{key: dedicated, operator: Exists}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions: [{key: node.kubernetes.io/instance-type, operator: In, values: [g6.2xlarge]}]
        - matchExpressions: [{key: node.kubernetes.io/instance-type, operator: In, values: [g5.8xlarge]}]
  containers:
  - {name: main, image: "trainer:1", resources: {requests: {cpu: 3955m}}}
