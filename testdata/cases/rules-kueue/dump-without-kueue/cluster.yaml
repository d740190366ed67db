apiVersion: v1
kind: Node
metadata: {name: h100-1, labels: {pool: h100}, resourceVersion: "7"}
status:
  allocatable: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8}
