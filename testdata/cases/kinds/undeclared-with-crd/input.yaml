apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: simulations.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Simulation, plural: simulations}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
---
apiVersion: example.com/v1
kind: Simulation
metadata: {name: wrong}
spec:
  roles:
  - name: a
    replicas: 2
    template:
      spec: {containers: [{name: main, image: app:1, resources: {requests: {cpu: 2}, limits: {cpu: 1}}}]}
