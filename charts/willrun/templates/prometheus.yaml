{{- if .Values.manager.prometheus }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: willrun
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "willrun.labels" . | nindent 4 }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: willrun
  endpoints:
    - port: metrics
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: willrun
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "willrun.labels" . | nindent 4 }}
spec:
  groups:
    - name: willrun
      rules:
        - alert: WillrunHasNoLeader
          expr: absent(leader_election_master_status{name="willrun-manager"} == 1)
          for: 2m
          labels: {severity: critical}
          annotations:
            summary: No replica answers the admission check, so Workloads stay Pending with their quota.
        - alert: WillrunBreakerOpen
          expr: willrun_check_breaker_open == 1
          labels: {severity: warning}
          annotations:
            summary: After a burst of rejections in a namespace, Workloads that would never start are let through.
        - alert: WillrunPolicyHasMistakes
          expr: max(willrun_policy_mistakes) > 0
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: The Policy has mistakes, so its last good spec stays in force.
{{- end }}
