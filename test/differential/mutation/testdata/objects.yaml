# Valid objects. Each workload's pod template is completed from features.yaml.
apiVersion: v1
kind: Pod
metadata: {name: train, labels: {app: train}}
spec: {restartPolicy: Never}
---
apiVersion: v1
kind: Pod
metadata:
  generateName: serve-
  annotations: {example.com/Owner: ml team}
  finalizers: [example.com/keep]
  ownerReferences: [{apiVersion: batch/v1, kind: Job, name: parent, uid: "1234", controller: true}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: train, labels: {team: vision}}
spec:
  parallelism: 2
  completions: 4
  backoffLimit: 1
  activeDeadlineSeconds: 3600
  ttlSecondsAfterFinished: 60
  template: {spec: {restartPolicy: OnFailure}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: sweep}
spec:
  completionMode: Indexed
  parallelism: 4
  completions: 4
  backoffLimitPerIndex: 1
  maxFailedIndexes: 2
  podReplacementPolicy: Failed
  podFailurePolicy:
    rules:
    - action: FailIndex
      onExitCodes: {containerName: main, operator: In, values: [1, 42]}
    - action: Ignore
      onPodConditions: [{type: DisruptionTarget, status: "True"}]
  successPolicy:
    rules: [{succeededIndexes: "0,2-3", succeededCount: 2}]
  template: {spec: {restartPolicy: Never}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: held}
spec:
  suspend: true
  managedBy: example.com/dispatcher
  manualSelector: true
  selector: {matchLabels: {app: train}}
  template: {metadata: {labels: {app: train}}, spec: {restartPolicy: Never}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: nightly}
spec:
  schedule: "30 2 * * 1-5"
  timeZone: Europe/Berlin
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 300
  successfulJobsHistoryLimit: 1
  jobTemplate:
    metadata: {labels: {team: vision}}
    spec:
      template: {spec: {restartPolicy: Never}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: hourly}
spec:
  schedule: "@hourly"
  jobTemplate:
    spec:
      completionMode: Indexed
      completions: 12
      template: {spec: {restartPolicy: OnFailure}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: serve}
spec:
  replicas: 2
  minReadySeconds: 10
  progressDeadlineSeconds: 1200
  revisionHistoryLimit: 2
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 0, maxUnavailable: 50%}}
  selector: {matchLabels: {app: serve}}
  template: {metadata: {labels: {app: serve}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: embed}
spec:
  strategy: {type: Recreate}
  selector:
    matchExpressions: [{key: app, operator: In, values: [embed]}, {key: canary, operator: DoesNotExist}]
  template: {metadata: {labels: {app: embed}}}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: serve}
spec:
  replicas: 1
  selector: {matchLabels: {app: serve}}
  template: {metadata: {labels: {app: serve}}, spec: {restartPolicy: Always}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: shards}
spec:
  replicas: 3
  serviceName: shards
  podManagementPolicy: Parallel
  ordinals: {start: 1}
  updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Retain}
  selector: {matchLabels: {app: shards}}
  template:
    metadata: {labels: {app: shards}}
    spec:
      containers: [{name: main, volumeMounts: [{name: state, mountPath: /state}]}]
  volumeClaimTemplates:
  - metadata: {name: state}
    spec: {accessModes: [ReadWriteOnce], storageClassName: fast, resources: {requests: {storage: 10Gi}}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  updateStrategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 10%, maxUnavailable: 0}}
  selector: {matchLabels: {app: agent}}
  template: {metadata: {labels: {app: agent}}}
