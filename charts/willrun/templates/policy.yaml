{{- with .Values.policy }}
apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata:
  name: default
  labels:
    {{- include "willrun.labels" $ | nindent 4 }}
spec:
  {{- toYaml . | nindent 2 }}
{{- end }}
