apiVersion: kubeflow.org/v1
kind: Notebook
metadata: {name: large}
spec:
  template:
    spec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 8}}}]}
---
apiVersion: kubeflow.org/v1
kind: Notebook
metadata: {name: fits}
spec:
  template:
    spec: {containers: [{name: main, image: app:1, resources: {limits: {nvidia.com/gpu: 1}}}]}
---
apiVersion: kubeflow.org/v1
kind: Notebook
metadata: {name: stopped, annotations: {kubeflow-resource-stopped: "2026-01-01"}}
spec:
  template:
    spec: {containers: [{name: main, image: app:1, resources: {limits: {cpu: 64}}}]}
