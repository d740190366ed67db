apiVersion: v1
kind: Node
metadata:
  name: master-0
  labels: {role: master}
  annotations: {machine.openshift.io/machine: openshift-machine-api/master-0}
status:
  allocatable: {cpu: 4, memory: 14Gi}
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata: {name: a10, namespace: openshift-machine-api}
spec:
  replicas: 0
  template:
    spec:
      metadata: {labels: {cluster-api/accelerator: a10g}}
      providerSpec: {value: {instanceType: g5.12xlarge}}
---
apiVersion: autoscaling.openshift.io/v1beta1
kind: MachineAutoscaler
metadata: {name: a10, namespace: openshift-machine-api}
spec: {minReplicas: 0, maxReplicas: 4, scaleTargetRef: {kind: MachineSet, name: a10}}
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineSet
metadata: {name: h100, namespace: openshift-machine-api}
spec:
  replicas: 0
  template:
    spec:
      metadata: {labels: {cluster-api/accelerator: h100}}
      providerSpec: {value: {instanceType: p5.48xlarge}}
---
apiVersion: autoscaling.openshift.io/v1
kind: ClusterAutoscaler
metadata: {name: default}
spec:
  resourceLimits:
    gpus: [{type: a10g, min: 0, max: 8}]
