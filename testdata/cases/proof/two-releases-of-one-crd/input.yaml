# releases/v0.10
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: servers.models.example.com
spec:
  group: models.example.com
  scope: Namespaced
  names: {kind: Server, plural: servers}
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
            properties:
              model: {type: string}
              weight: {type: integer}
---
apiVersion: models.example.com/v1
kind: Server
metadata:
  name: chat
spec:
  model: small
  weight: 2
---
# releases/v0.9, which sorts after v0.10
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: servers.models.example.com
spec:
  group: models.example.com
  scope: Namespaced
  names: {kind: Server, plural: servers}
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
            properties:
              model: {type: string}
---
apiVersion: models.example.com/v1
kind: Server
metadata:
  name: neither
spec:
  model: small
  weight: 2
  height: 3
