apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata:
  name: pretrain
  namespace: ml
spec:
  nprocPerNode: "8"
  pytorchReplicaSpecs:
    Worker:
      replicas: 2
      template:
        spec:
          tolerations:
          - {key: nvidia.com/gpu, operator: Exists}
          containers:
          - name: pytorch
            image: pytorch/pytorch:2.8.0-cuda12.9-cudnn9-runtime
            command: [torchrun, train.py]
            resources:
              limits:
                nvidia.com/gpu: 4
