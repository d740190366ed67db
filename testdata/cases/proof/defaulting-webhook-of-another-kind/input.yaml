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
              resources:
                type: object
                properties:
                  requests:
                    type: object
                    additionalProperties:
                      anyOf: [{type: integer}, {type: string}]
                      x-kubernetes-int-or-string: true
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: server-defaults
webhooks:
- name: defaults.models.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig:
    service: {namespace: models-system, name: webhook}
  rules:
  - {apiGroups: [models.example.com], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [routers]}
---
apiVersion: models.example.com/v1
kind: Server
metadata:
  name: chat
spec:
  resources:
    requests: {cpu: 0.5}
