apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata: {name: too-many}
spec:
  model: {uri: hf://a/b}
  template: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
  worker: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
  parallelism: {data: 12, dataLocal: 4}
---
apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata: {name: tensor-only}
spec:
  model: {uri: hf://a/b}
  template: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
  worker: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
  parallelism: {tensor: 8}
---
apiVersion: serving.kserve.io/v1alpha2
kind: LLMInferenceService
metadata: {name: fits}
spec:
  model: {uri: hf://a/b}
  template: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
  worker: {containers: [{name: main, resources: {limits: {nvidia.com/gpu: 4}}}]}
  parallelism: {pipeline: 2, tensor: 4}
