apiVersion: apps/v1
kind: Deployment
metadata:
  name: willrun-manager
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "willrun.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.manager.replicas }}
  selector:
    matchLabels:
      {{- include "willrun.managerSelector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "willrun.managerSelector" . | nindent 8 }}
    spec:
      serviceAccountName: willrun-manager
      {{- include "willrun.managerPodSettings" . | nindent 6 }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "willrun.managerSelector" . | nindent 14 }}
      containers:
        - name: manager
          image: {{ include "willrun.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          command: [willrun-manager]
          args:
            - --namespace={{ .Release.Namespace }}
            - --webhook-host={{ include "willrun.webhookHost" . }}
            - --external-certificate={{ .Values.webhook.certManager }}
            - --gpu-check-image={{ include "willrun.image" . }}
            {{- with .Values.reviews }}
            - --review-timeout={{ .timeoutSeconds }}s
            {{- end }}
            - --verbosity={{ .Values.manager.verbosity }}
          env:
            - name: GOMEMLIMIT
              valueFrom:
                resourceFieldRef: {resource: limits.memory}
          ports:
            - {name: webhook, containerPort: 9443}
            - {name: metrics, containerPort: 8080}
            - {name: probes, containerPort: 8081}
          livenessProbe:
            httpGet: {path: /healthz, port: probes}
          readinessProbe:
            httpGet: {path: /readyz, port: probes}
            periodSeconds: 2
          lifecycle:
            # Keep answering until the Service has dropped this pod.
            preStop:
              sleep: {seconds: 5}
          resources:
            {{- toYaml .Values.manager.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: willrun-manager
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "willrun.labels" . | nindent 4 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "willrun.managerSelector" . | nindent 6 }}
---
apiVersion: v1
kind: Service
metadata:
  name: willrun
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "willrun.labels" . | nindent 4 }}
spec:
  selector:
    {{- include "willrun.managerSelector" . | nindent 4 }}
  ports:
    - {name: webhook, port: 443, targetPort: webhook}
    - {name: metrics, port: 8080, targetPort: metrics}
