{{- define "willrun.webhookMetadata" -}}
name: willrun
labels:
  {{- include "willrun.labels" . | nindent 2 }}
{{- if .Values.webhook.certManager }}
annotations:
  cert-manager.io/inject-ca-from: {{ .Release.Namespace }}/willrun-webhook
{{- end }}
{{- end -}}

{{- define "willrun.failOpen" -}}
admissionReviewVersions: [v1]
sideEffects: None
failurePolicy: Ignore
timeoutSeconds: {{ .Values.webhook.timeoutSeconds }}
namespaceSelector:
  matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values: {{ append .Values.webhook.excludedNamespaces .Release.Namespace | uniq | toJson }}
{{- end -}}

apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  {{- include "willrun.webhookMetadata" . | nindent 2 }}
webhooks:
  - name: validate.willrun.dev
    clientConfig:
      service: {name: willrun, namespace: {{ .Release.Namespace }}, path: /validate}
    {{- include "willrun.failOpen" . | nindent 4 }}
    rules:
      {{- range concat (.Files.Get "kinds.yaml" | fromYaml).judged (.Values.webhook.declaredKinds | default list) }}
      - apiGroups: {{ toJson .apiGroups }}
        apiVersions: {{ toJson .apiVersions }}
        resources: {{ toJson .resources }}
        operations: [CREATE, UPDATE]
      {{- end }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  {{- include "willrun.webhookMetadata" . | nindent 2 }}
webhooks:
  - name: gpu-check.willrun.dev
    clientConfig:
      service: {name: willrun, namespace: {{ .Release.Namespace }}, path: /gpu-check}
    {{- include "willrun.failOpen" . | nindent 4 }}
        - {key: willrun.dev/gpu-check, operator: In, values: [enabled]}
    objectSelector:
      matchExpressions:
        - {key: willrun.dev/gpu-check, operator: NotIn, values: [disabled]}
    rules:
      - apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
        operations: [CREATE]
  {{- if (.Values.reviews).enabled }}
  # This one fails closed, so that no Review is stored. It sees no other kind.
  - name: review.willrun.dev
    clientConfig:
      service: {name: willrun, namespace: {{ .Release.Namespace }}, path: /review}
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    timeoutSeconds: {{ add .Values.reviews.timeoutSeconds 5 }}
    rules:
      - apiGroups: [willrun.dev]
        apiVersions: [v1alpha1]
        resources: [reviews]
        operations: [CREATE]
  {{- end }}
