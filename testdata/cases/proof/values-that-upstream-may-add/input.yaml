apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: newer}
spec:
  failurePolicy: {rules: [{action: RestartRack}]}
  replicatedJobs:
  - name: workers
    template:
      spec:
        template:
          spec:
            containers: [{name: main, image: trainer:1}]
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: case}
spec:
  failurePolicy: {rules: [{action: restartJobSet}]}
  replicatedJobs:
  - name: workers
    template:
      spec:
        template:
          spec:
            containers: [{name: main, image: trainer:1}]
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: known}
spec:
  failurePolicy: {rules: [{action: RestartJobSet}]}
  replicatedJobs:
  - name: workers
    template:
      spec:
        template:
          spec:
            containers: [{name: main, image: trainer:1}]
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: closed}
spec:
  successPolicy: {operator: Most}
  replicatedJobs:
  - name: workers
    template:
      spec:
        template:
          spec:
            containers: [{name: main, image: trainer:1}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: newer}
spec:
  namespaceSelector: {}
  queueingStrategy: Backfill
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: renamed}
spec:
  namespaceSelector: {}
  flavorFungibility: {whenCanBorrow: Borrow}
