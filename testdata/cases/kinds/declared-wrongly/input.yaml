apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: jsonpath}
spec:
  kinds:
  - apiVersion: example.com/v1
    kind: Widget
    podSets:
    - template: .spec.template
---
apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: both}
spec:
  kinds:
  - apiVersion: example.com/v1
    kind: Widget
    podSets:
    - {template: spec.a, podSpec: spec.b}
---
apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: wildcard}
spec:
  kinds:
  - apiVersion: example.com/v1
    kind: Widget
    podSets:
    - {template: 'spec.a[*].t', count: {path: 'spec.b[*].n'}}
---
apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: negative}
spec:
  kinds:
  - apiVersion: example.com/v1
    kind: Widget
    podSets:
    - {template: spec.a, minimum: {default: -1}}
---
apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: twice}
spec:
  kinds:
  - apiVersion: example.com/v1
    kind: Widget
    podSets:
    - template: spec.a
  - apiVersion: example.com/v1
    kind: Widget
    podSets:
    - template: spec.a
---
apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: empty}
spec:
  kinds:
  - {apiVersion: v1, kind: Pod}
---
apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: right}
spec:
  kinds:
  - apiVersion: example.com/v1
    kind: Widget
    podSets:
    - {template: 'spec.a[*][x.y/z]', count: {path: 'spec.a[*].n'}}
