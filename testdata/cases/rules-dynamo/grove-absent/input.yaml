apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata:
  name: single
spec:
  components:
    - name: a
      type: worker
      podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2", resources: {limits: {nvidia.com/gpu: 8}}}]}}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata:
  name: multinode
spec:
  components:
    - name: a
      type: worker
      multinode: {}
      podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2", resources: {limits: {nvidia.com/gpu: 8}}}]}}
