{{- if (.Values.reviews).enabled }}
# Bind this in a namespace to let its users ask the manager.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: willrun-reviewer
  labels:
    {{- include "willrun.labels" . | nindent 4 }}
    {{- if .Values.reviews.aggregateToView }}
    rbac.authorization.k8s.io/aggregate-to-view: "true"
    {{- end }}
rules:
  - apiGroups: [willrun.dev]
    resources: [reviews]
    verbs: [create]
---
# What the manager reads of one namespace for a review, and does not keep.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: willrun-manager-reviews
  labels:
    {{- include "willrun.labels" . | nindent 4 }}
rules:
  {{- range (.Files.Get "kinds.yaml" | fromYaml).reviewed }}
  - apiGroups: {{ toJson .apiGroups }}
    resources: {{ toJson .resources }}
    verbs: [get, list]
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: willrun-manager-reviews
  labels:
    {{- include "willrun.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: willrun-manager-reviews}
{{ include "willrun.managerSubjects" . }}
{{- end }}
