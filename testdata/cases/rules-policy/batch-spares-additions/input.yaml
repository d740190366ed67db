apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: added-container}
spec:
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template: {spec: {containers: [{name: pytorch, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}]}}
    Worker:
      replicas: 1
      template: {spec: {containers: [{name: pytorch, image: "train:1", resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}}]}}
