{{- if .Values.monitor.enabled }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: willrun-monitor
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "willrun.labels" . | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: willrun-monitor
  labels:
    {{- include "willrun.labels" . | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [nodes]
    verbs: [get, list, watch{{ if .Values.monitor.startupTaint }}, patch{{ end }}]
  - apiGroups: [""]
    resources: [nodes/status]
    verbs: [patch]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: willrun-monitor
  labels:
    {{- include "willrun.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: willrun-monitor}
subjects:
  - {kind: ServiceAccount, name: willrun-monitor, namespace: {{ .Release.Namespace }}}
{{- end }}
