---
apiVersion: example.com/v1
kind: Sweep
metadata:
  name: good
spec:
  trials: 4
  memory: 16Gi
  deadline: null
  note: any text
  labels: {a.b/c: d}
  config: {any: {thing: 1}}
  source: {git: url}
  parameters: [{name: rate}, {name: depth}]
status: {}
---
apiVersion: example.com/v1
kind: Sweep
metadata:
  name: bad
spec:
  trials: 0
  goal: maximise
  memory: 16GB
  deadline: tomorrow
  labels: {a.b/c: 1}
  source: {git: url, image: name}
  parameters: [{name: rate}, {name: rate}]
---
apiVersion: example.com/v1
kind: Sweep
metadata:
  name: slip
spec:
  trails: 4
---
apiVersion: example.com/v1alpha1
kind: Sweep
metadata:
  name: old
spec:
  trials: 4
---
apiVersion: example.com/v1
kind: Sweep
metadata:
  name: Bad_Name
spec:
  trials: 1
  memory: 4
---
apiVersion: example.com/v1
kind: Sweep
metadata:
  name: fraction
spec:
  trials: 1
  memory: 0.5
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: sweeps.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Sweep, plural: sweeps}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status: {type: object, required: [phase], properties: {phase: {type: string}}}
            spec:
              type: object
              required: [trials, goal]
              properties:
                trials: {type: integer, format: int32, minimum: 1}
                goal: {type: string, enum: [minimize, maximize], default: minimize}
                memory: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], pattern: "^[0-9]+Gi$"}
                deadline: {type: string, format: date-time}
                note: {type: string, format: markdown}
                labels: {type: object, additionalProperties: {type: string}}
                config: {type: object, x-kubernetes-preserve-unknown-fields: true}
                source:
                  type: object
                  oneOf: [{required: [git]}, {required: [image]}]
                  properties: {git: {type: string}, image: {type: string}}
                parameters:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name, steps]
                    properties: {name: {type: string}, steps: {type: integer, default: 10}}
