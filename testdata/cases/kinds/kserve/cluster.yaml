apiVersion: v1
kind: Node
metadata: {name: gpu-1, labels: {pool: gpu}}
status: {allocatable: {cpu: 32, memory: 128Gi, nvidia.com/gpu: 4, pods: 110}}
---
apiVersion: v1
kind: Node
metadata: {name: gpu-2, labels: {pool: gpu}}
status: {allocatable: {cpu: 32, memory: 128Gi, nvidia.com/gpu: 4, pods: 110}}
---
apiVersion: serving.kserve.io/v1alpha1
kind: ClusterServingRuntime
metadata: {name: large}
spec:
  supportedModelFormats: [{name: huggingface, autoSelect: true, priority: 1}]
  containers: [{name: kserve-container, image: server:1, resources: {limits: {nvidia.com/gpu: 8}}}]
---
apiVersion: serving.kserve.io/v1alpha1
kind: ClusterServingRuntime
metadata: {name: small}
spec:
  supportedModelFormats: [{name: huggingface, autoSelect: true, priority: 2}]
  containers: [{name: kserve-container, image: server:1, resources: {limits: {cpu: 1, memory: 2Gi}}}]
---
apiVersion: serving.kserve.io/v1alpha1
kind: ClusterServingRuntime
metadata: {name: multinode}
spec:
  supportedModelFormats: [{name: huggingface, autoSelect: true, priority: 1}]
  containers: [{name: kserve-container, image: server:1, resources: {}}]
  workerSpec:
    containers: [{name: worker-container, image: server:1}]
