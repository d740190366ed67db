apiVersion: v1
kind: Node
metadata:
  name: n0
  labels: {pool: gpu, block: a, rack: '1'}
status:
  allocatable: {cpu: 8, nvidia.com/gpu: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {pool: gpu, block: a, rack: '1'}
status:
  allocatable: {cpu: 8, nvidia.com/gpu: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: n2
  labels: {pool: gpu, block: a, rack: '1'}
status:
  allocatable: {cpu: 8, nvidia.com/gpu: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: n3
  labels: {pool: gpu, block: a, rack: '1'}
status:
  allocatable: {cpu: 8, nvidia.com/gpu: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: n4
  labels: {pool: gpu, block: a, rack: '2'}
status:
  allocatable: {cpu: 8, nvidia.com/gpu: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: n5
  labels: {pool: gpu, block: a, rack: '2'}
status:
  allocatable: {cpu: 8, nvidia.com/gpu: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: n6
  labels: {pool: gpu, block: a, rack: '2'}
status:
  allocatable: {cpu: 8, nvidia.com/gpu: 1}
---
apiVersion: v1
kind: Node
metadata:
  name: n7
  labels: {pool: gpu, block: a, rack: '2'}
status:
  allocatable: {cpu: 8, nvidia.com/gpu: 1}
