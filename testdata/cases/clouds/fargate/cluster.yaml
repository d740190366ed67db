apiVersion: v1
kind: Node
metadata:
  name: fargate-1
  labels: {eks.amazonaws.com/compute-type: fargate}
spec:
  taints: [{key: eks.amazonaws.com/compute-type, value: fargate, effect: NoSchedule}]
status:
  allocatable: {cpu: 2, memory: 4Gi, pods: 1}
---
apiVersion: v1
kind: Pod
metadata: {name: report, namespace: default}
spec:
  nodeName: fargate-1
  containers: [{name: main, image: report:1}]
