apiVersion: v1
kind: Node
metadata: {name: a, labels: {pool: a}}
status: {allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 1}}
---
apiVersion: v1
kind: Node
metadata: {name: b, labels: {pool: b}}
status: {allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 1}}
---
apiVersion: v1
kind: Node
metadata: {name: c, labels: {pool: c}}
status: {allocatable: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 1}}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: middle}, value: 500}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1000}
