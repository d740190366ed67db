apiVersion: v1
kind: Node
metadata: {name: a}
status: {allocatable: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 0}}
