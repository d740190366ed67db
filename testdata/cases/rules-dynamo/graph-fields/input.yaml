apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata:
  name: empty
spec:
  backendFramework: TRTLLM
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata:
  name: many
spec:
  components:
    - {name: c0}
    - {name: c1}
    - {name: c2}
    - {name: c3}
    - {name: c4}
    - {name: c5}
    - {name: c6}
    - {name: c7}
    - {name: c8}
    - {name: c9}
    - {name: c10}
    - {name: c11}
    - {name: c12}
    - {name: c13}
    - {name: c14}
    - {name: c15}
    - {name: c16}
    - {name: c17}
    - {name: c18}
    - {name: c19}
    - {name: c20}
    - {name: c21}
    - {name: c22}
    - {name: c23}
    - {name: c24}
    - {name: c25}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata:
  name: twice
spec:
  components:
    - name: router
      type: epp
      podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2"}]}}
    - name: Router
      type: epp
      podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2"}]}}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata:
  name: counts
spec:
  components:
    - name: a
      type: worker
      replicas: -1
      multinode: {nodeCount: 1}
      podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2"}]}}
    - name: b
      type: frontend
      multinode: {}
      podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2"}]}}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata:
  name: images
spec:
  components:
    - {name: a, type: frontend}
    - name: b
      type: worker
      podTemplate: {spec: {containers: [{name: main, image: "runtime:latest"}]}}
---
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeployment
metadata:
  name: amounts
spec:
  services:
    Decode:
      resources: {limits: {gpu: 1, memory: 64GB}}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata:
  name: no-grove
  annotations: {nvidia.com/enable-grove: "false"}
spec:
  priorityClassName: serving
  components:
    - name: a
      type: worker
      minAvailable: 1
      podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2"}]}}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata:
  name: qwen3-235b-a22b-disaggregated
spec:
  components:
    - name: VllmPrefillWorker
      type: worker
      podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2"}]}}
    - name: decode1
      type: worker
      multinode: {}
      podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2"}]}}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata:
  name: qwen3-235b-a22b-without-any-grove
  annotations: {nvidia.com/enable-grove: "false"}
spec:
  components:
    - name: VllmPrefillWorker
      type: worker
      podTemplate: {spec: {containers: [{name: main, image: "runtime:1.6.2"}]}}
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeployment
metadata:
  name: fine
spec:
  priorityClassName: serving
  components:
    - name: a
      type: worker
      replicas: 0
      minAvailable: 1
      runtimeVersionOverride: 1.6.2
      podTemplate: {spec: {containers: [{name: main, image: "runtime:latest"}]}}
---
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeployment
metadata:
  name: operator-completes
spec:
  pvcs: [{name: cache, create: true}]
  services:
    Decode:
      volumeMounts: [{name: cache, mountPoint: /cache}]
      extraPodSpec:
        mainContainer:
          startupProbe: {failureThreshold: 600}
          volumeMounts: [{name: shared-memory, mountPath: /tmp/shm}, {name: cache, mountPath: /models}]
---
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeployment
metadata:
  name: pod-rules
spec:
  services:
    Decode:
      resources: {requests: {gpu: "2"}, limits: {gpu: "1"}}
