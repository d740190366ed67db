---
# Source: willrun/templates/uninstall.yaml
# Takes the admission check out of every ClusterQueue, so that no Workload waits for a manager that is gone.
# These rights exist only while it runs.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: willrun-uninstall
  labels:
    app.kubernetes.io/name: willrun
    app.kubernetes.io/version: "0.1.0"
  annotations:
    helm.sh/hook: pre-delete
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
  namespace: willrun-system


---
# Source: willrun/templates/uninstall.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: willrun-uninstall
  labels:
    app.kubernetes.io/name: willrun
    app.kubernetes.io/version: "0.1.0"
  annotations:
    helm.sh/hook: pre-delete
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
rules:
  - apiGroups: [kueue.x-k8s.io]
    resources: [admissionchecks]
    verbs: [list]
  - apiGroups: [kueue.x-k8s.io]
    resources: [clusterqueues]
    verbs: [list, get, patch]


---
# Source: willrun/templates/uninstall.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: willrun-uninstall
  labels:
    app.kubernetes.io/name: willrun
    app.kubernetes.io/version: "0.1.0"
  annotations:
    helm.sh/hook: pre-delete
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: willrun-uninstall}
subjects:
  - {kind: ServiceAccount, name: willrun-uninstall, namespace: willrun-system}


---
# Source: willrun/templates/uninstall.yaml
apiVersion: batch/v1
kind: Job
metadata:
  name: willrun-uninstall
  labels:
    app.kubernetes.io/name: willrun
    app.kubernetes.io/version: "0.1.0"
  annotations:
    helm.sh/hook: pre-delete
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
    helm.sh/hook-weight: "1"
  namespace: willrun-system
spec:
  backoffLimit: 3
  activeDeadlineSeconds: 240
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: willrun-uninstall
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: uninstall
          image: "willrun:0.1.0"
          imagePullPolicy: IfNotPresent
          command: [willrun-manager]
          args: [uninstall]
          resources:
            requests: {cpu: 10m, memory: 64Mi}
            limits: {memory: 256Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
