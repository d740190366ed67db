{{- if .Values.webhook.certManager }}
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: willrun-webhook
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "willrun.labels" . | nindent 4 }}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: willrun-webhook
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "willrun.labels" . | nindent 4 }}
spec:
  secretName: willrun-webhook
  dnsNames: [{{ include "willrun.webhookHost" . }}]
  issuerRef: {name: willrun-webhook}
{{- else }}
# The manager fills it. It is made here so that it goes with the release.
apiVersion: v1
kind: Secret
metadata:
  name: willrun-webhook
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "willrun.labels" . | nindent 4 }}
{{- end }}
