apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata: {name: large}
spec:
  components:
  - template:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: a}
      spec:
        template:
          spec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 8}}}], restartPolicy: Never}
---
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata: {name: count}
spec:
  components:
  - template:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: a}
      spec:
        template:
          spec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 1}}}], restartPolicy: Never}
    podSets: [{path: template.spec.template, replicas: 2}]
---
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata: {name: path}
spec:
  components:
  - template:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: a}
      spec:
        template:
          spec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 1}}}], restartPolicy: Never}
    podSets: [{path: spec.template}]
---
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata: {name: restarts}
spec:
  components:
  - template:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: a}
      spec:
        template:
          spec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 1}}}], restartPolicy: Always}
---
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata: {name: bad-amount}
spec:
  components:
  - template:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: a}
      spec:
        template:
          spec: {containers: [{name: main, image: app:1, resources: {limits: {memory: 1GB}}}], restartPolicy: Never}
---
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata: {name: other-kind}
spec:
  components:
  - podSets: [{path: template.spec.pod}]
    template:
      {apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {pod: {spec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 8}}}]}}}}
---
apiVersion: workload.codeflare.dev/v1beta2
kind: AppWrapper
metadata: {name: own-claim}
spec:
  components:
  - template:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: a}
      spec:
        template:
          spec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 1}}}], restartPolicy: Never, volumes: [{name: a, persistentVolumeClaim: {claimName: data}}]}
  - template:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
