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
---
apiVersion: v1
kind: Pod
metadata:
  name: first
  namespace: other
  labels: {jobset.sigs.k8s.io/job-key: first, jobset.sigs.k8s.io/priority: '0'}
spec:
  restartPolicy: Never
  containers:
  - name: main
    image: trainer:1
    resources:
      limits: {nvidia.com/gpu: 1}
  nodeName: n0
---
apiVersion: v1
kind: Pod
metadata:
  name: second
  namespace: other
  labels: {jobset.sigs.k8s.io/job-key: second, jobset.sigs.k8s.io/priority: '100'}
spec:
  restartPolicy: Never
  containers:
  - name: main
    image: trainer:1
    resources:
      limits: {nvidia.com/gpu: 1}
  nodeName: n4
