apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pools.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Pool, plural: pools}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties: {min: {type: integer}, max: {type: integer, default: 4}}
            x-kubernetes-validations:
            - {rule: self.min <= self.max, message: min is above max, fieldPath: .min}
            - {rule: self.max > oldSelf.max}
---
{apiVersion: example.com/v1, kind: Pool, metadata: {name: within}, spec: {min: 4}}
---
{apiVersion: example.com/v1, kind: Pool, metadata: {name: above}, spec: {min: 5}}
