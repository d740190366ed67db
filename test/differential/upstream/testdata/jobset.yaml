apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: policies, annotations: {}}
spec:
  managedBy: example.com/controller
  ttlSecondsAfterFinished: 60
  network: {subdomain: train, enableDNSHostnames: true}
  coordinator: {replicatedJob: leader, jobIndex: 0, podIndex: 0}
  successPolicy: {operator: All, targetReplicatedJobs: [leader]}
  failurePolicy:
    maxRestarts: 3
    restartStrategy: Recreate
    rules:
      - {name: on_deadline, action: FailJobSet, onJobFailureReasons: [DeadlineExceeded], targetReplicatedJobs: [workers]}
      - {action: RestartJob, onJobFailureMessagePatterns: [evicted]}
  replicatedJobs:
    - name: leader
      replicas: 1
      template:
        spec:
          completionMode: Indexed
          completions: 1
          parallelism: 1
          template: {spec: {containers: [{name: main, image: app:1}]}}
    - name: workers
      groupName: gpu
      replicas: 2
      dependsOn: [{name: leader, status: Ready}]
      template:
        spec:
          completions: 4
          parallelism: 4
          template: {spec: {containers: [{name: main, image: app:1}]}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: claims, annotations: {}}
spec:
  startupPolicy: {startupPolicyOrder: InOrder}
  failurePolicy: {restartStrategy: InPlaceRestart}
  volumeClaimPolicies:
    - retentionPolicy: {whenDeleted: Retain}
      templates:
        - metadata: {name: data}
          spec: {accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}
  replicatedJobs:
    - name: workers
      template:
        spec:
          backoffLimit: 2147483647
          podReplacementPolicy: Failed
          completions: 2
          parallelism: 2
          template: {spec: {containers: [{name: main, image: app:1, volumeMounts: [{name: data, mountPath: /data}]}]}}
