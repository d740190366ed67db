{{- define "willrun.uninstallMetadata" -}}
name: willrun-uninstall
labels:
  {{- include "willrun.labels" . | nindent 2 }}
annotations:
  helm.sh/hook: pre-delete
  helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
{{- end -}}

{{- /* A lookup is empty under `helm template`, whose output kubectl would run at once, hooks and all. */ -}}
{{- if or .Values.renderUninstallHook (lookup "v1" "Namespace" "" "kube-system") }}
# Takes the admission check out of every ClusterQueue, so that no Workload waits for a manager that is gone.
# These rights exist only while it runs.
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "willrun.uninstallMetadata" . | nindent 2 }}
  namespace: {{ .Release.Namespace }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  {{- include "willrun.uninstallMetadata" . | nindent 2 }}
rules:
  - apiGroups: [kueue.x-k8s.io]
    resources: [admissionchecks]
    verbs: [list]
  - apiGroups: [kueue.x-k8s.io]
    resources: [clusterqueues]
    verbs: [list, get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  {{- include "willrun.uninstallMetadata" . | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: willrun-uninstall}
subjects:
  - {kind: ServiceAccount, name: willrun-uninstall, namespace: {{ .Release.Namespace }}}
---
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "willrun.uninstallMetadata" . | nindent 2 }}
    helm.sh/hook-weight: "1"
  namespace: {{ .Release.Namespace }}
spec:
  backoffLimit: 3
  activeDeadlineSeconds: 240
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: willrun-uninstall
      {{- include "willrun.managerPodSettings" . | nindent 6 }}
      containers:
        - name: uninstall
          image: {{ include "willrun.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          command: [willrun-manager]
          args: [uninstall]
          resources:
            requests: {cpu: 10m, memory: 64Mi}
            limits: {memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
{{- end }}
