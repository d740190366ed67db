apiVersion: v1
kind: Node
metadata:
  name: virtual
  labels: {type: virtual-kubelet}
spec:
  taints: [{key: virtual-kubelet.io/provider, value: cloud, effect: NoSchedule}]
status:
  allocatable: {cpu: 10000, memory: 4Ti, nvidia.com/gpu: 100}
