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
# The manager fills it. Made here, so that the manager needs no right to create Secrets.
apiVersion: v1
kind: Secret
metadata:
  name: willrun-webhook
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "willrun.labels" . | nindent 4 }}
{{- end }}
