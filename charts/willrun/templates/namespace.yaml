{{- if .Values.createNamespace }}
apiVersion: v1
kind: Namespace
metadata:
  name: {{ .Release.Namespace }}
  labels:
    {{- include "willrun.labels" . | nindent 4 }}
    {{- /* The manager meets "restricted". The GPU monitor needs its host. */}}
    pod-security.kubernetes.io/enforce: {{ if (.Values.monitor).enabled }}privileged{{ else }}restricted{{ end }}
{{- end }}
