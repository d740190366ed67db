apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: train}
spec:
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template: {spec: {hostIPC: true, containers: [{name: pytorch, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}]}}
    Worker:
      replicas: 7
      template: {spec: {hostIPC: true, containers: [{name: pytorch, image: "train:1", resources: {limits: {nvidia.com/gpu: 8}}}]}}
