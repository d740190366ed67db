apiVersion: extensions.gardener.cloud/v1alpha1
kind: Worker
metadata: {name: training, namespace: shoot--ml--training}
spec:
  type: aws
  pools:
  - name: gpu
    machineType: g5.xlarge
    machineImage: {name: gardenlinux, version: 1592.1.0}
    nodeTemplate: {capacity: {cpu: 4, gpu: 1, memory: 16Gi}}
