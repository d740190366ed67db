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
metadata: {name: known}
spec:
  failurePolicy: {rules: [{action: FailJobSet}]}
  replicatedJobs:
  - name: workers
    template:
      spec:
        template:
          spec:
            containers: [{name: main, image: trainer:1}]
