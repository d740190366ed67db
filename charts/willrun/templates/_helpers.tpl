{{/* Names are fixed, as a cluster has one manager. */}}

{{- define "willrun.image" -}}
{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}
{{- end }}

{{- define "willrun.labels" -}}
app.kubernetes.io/name: willrun
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end }}

{{- define "willrun.managerSelector" -}}
app.kubernetes.io/name: willrun
app.kubernetes.io/component: manager
{{- end }}

{{- define "willrun.webhookHost" -}}
willrun.{{ .Release.Namespace }}.svc
{{- end }}
