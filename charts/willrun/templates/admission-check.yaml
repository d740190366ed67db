{{- with .Values.admissionCheck }}
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata:
  name: {{ quote . }}
  labels:
    {{- include "willrun.labels" $ | nindent 4 }}
spec:
  controllerName: willrun.dev/preflight
{{- end }}
