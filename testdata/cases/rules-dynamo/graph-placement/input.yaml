apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata:
  name: deployments
  annotations: {nvidia.com/enable-grove: "false"}
spec:
  components:
    - name: a
      type: worker
      podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2", resources: {limits: {nvidia.com/gpu: 8}}}]}}
    - name: b
      type: worker
      podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2", resources: {limits: {nvidia.com/gpu: 8}}}]}}
    - name: idle
      type: worker
      replicas: 0
      podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2", resources: {limits: {nvidia.com/gpu: 16}}}]}}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata:
  name: too-many
  annotations: {nvidia.com/enable-grove: "false"}
spec:
  components:
    - name: a
      type: worker
      podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2", resources: {limits: {nvidia.com/gpu: 8}}}]}}
    - name: b
      type: worker
      podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2", resources: {limits: {nvidia.com/gpu: 8}}}]}}
    - name: c
      type: worker
      podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2", resources: {limits: {nvidia.com/gpu: 8}}}]}}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata:
  name: grove
spec:
  components:
    - name: a
      type: worker
      podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2", resources: {limits: {nvidia.com/gpu: 8}}}]}}
    - name: b
      type: worker
      podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2", resources: {limits: {nvidia.com/gpu: 8}}}]}}
    - name: c
      type: worker
      podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2", resources: {limits: {nvidia.com/gpu: 8}}}]}}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata:
  name: multinode
  annotations: {nvidia.com/enable-grove: "false"}
spec:
  components:
    - name: a
      type: worker
      replicas: 3
      multinode: {}
      podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2", resources: {limits: {nvidia.com/gpu: 8}}}]}}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata:
  name: roles
spec:
  components:
    - name: a
      type: worker
      multinode: {nodeCount: 3}
      roles:
        - {name: leader, podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2"}]}}}
        - {name: worker, podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2", resources: {limits: {nvidia.com/gpu: 16}}}]}}}
---
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeployment
metadata:
  name: gpu-type
spec:
  services:
    Decode:
      resources: {limits: {gpu: "1", gpuType: amd.com/gpu}}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata:
  name: memory-service
  annotations: {nvidia.com/enable-grove: "false"}
spec:
  components:
    - name: a
      type: worker
      experimental: {gpuMemoryService: {}}
      podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2", resources: {limits: {nvidia.com/gpu: 16}}}]}}
