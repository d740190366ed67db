apiVersion: v1
kind: LimitRange
metadata:
  name: above
spec:
  limits: [{type: Container, default: {cpu: 8}, max: {cpu: 4}}]
---
apiVersion: v1
kind: LimitRange
metadata:
  name: equal
spec:
  limits: [{type: Container, default: {cpu: 4}, max: {cpu: 4}}]
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: bare
spec: {hard: {requests.gpu: 8}}
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: scoped
spec: {hard: {cpu: 8}, scopes: [BestEffort]}
---
apiVersion: v1
kind: ResourceQuota
metadata:
  name: gpus
spec: {hard: {requests.nvidia.com/gpu: 8}, scopes: [Terminating]}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: highest
value: 1000000001
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: high
value: 1000000000
