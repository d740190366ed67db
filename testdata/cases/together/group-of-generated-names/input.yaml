apiVersion: v1
kind: Pod
metadata: {generateName: worker-, labels: {scheduling.x-k8s.io/pod-group: train}}
spec:
  schedulerName: scheduler-plugins-scheduler
  containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: v1
kind: Pod
metadata: {generateName: worker-, labels: {scheduling.x-k8s.io/pod-group: train}}
spec:
  schedulerName: scheduler-plugins-scheduler
  containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: third}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: fourth}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: main, image: 'trainer:1', resources: {limits: {nvidia.com/gpu: 1}}}]
