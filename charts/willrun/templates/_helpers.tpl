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

{{- define "willrun.managerPodSettings" -}}
securityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  seccompProfile: {type: RuntimeDefault}
{{- with .Values.imagePullSecrets }}
imagePullSecrets: {{ toJson . }}
{{- end }}
{{- with .Values.manager.priorityClassName }}
priorityClassName: {{ quote . }}
{{- end }}
{{- with .Values.manager.nodeSelector }}
nodeSelector: {{ toJson . }}
{{- end }}
{{- with .Values.manager.tolerations }}
tolerations: {{ toJson . }}
{{- end }}
{{- end }}
