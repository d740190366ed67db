apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: whole}
spec:
  successPolicy: {operator: All, targetReplicatedJobs: [report]}
  coordinator: {replicatedJob: workers, podIndex: 1}
  volumeClaimPolicies: [{templates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteMany], resources: {requests: {storage: 1Ti}}}}]}]
  replicatedJobs:
    - name: workers
      template:
        spec:
          completions: 2
          parallelism: 2
          template:
            spec:
              containers:
                - name: main
                  image: trainer:1
    - name: report
      dependsOn: [{name: workers, status: Complete}]
      template:
        spec:
          template:
            spec:
              containers:
                - name: main
                  image: trainer:1
                  volumeMounts: [{name: data, mountPath: /data}]
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: target}
spec:
  successPolicy: {operator: All, targetReplicatedJobs: [wokers]}
  replicatedJobs:
    - name: workers
      template:
        spec:
          completions: 2
          parallelism: 2
          template:
            spec:
              containers:
                - name: main
                  image: trainer:1
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: order}
spec:
  replicatedJobs:
    - name: report
      dependsOn: [{name: workers, status: Complete}]
      template:
        spec:
          template:
            spec:
              containers:
                - name: main
                  image: trainer:1
    - name: workers
      template:
        spec:
          completions: 2
          parallelism: 2
          template:
            spec:
              containers:
                - name: main
                  image: trainer:1
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: twice}
spec:
  replicatedJobs:
    - name: workers
      template:
        spec:
          completions: 2
          parallelism: 2
          template:
            spec:
              containers:
                - name: main
                  image: trainer:1
    - name: workers
      template:
        spec:
          completions: 2
          parallelism: 2
          template:
            spec:
              containers:
                - name: main
                  image: trainer:1
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: coordinator}
spec:
  coordinator: {replicatedJob: workers, podIndex: 2}
  replicatedJobs:
    - name: workers
      template:
        spec:
          completions: 2
          parallelism: 2
          template:
            spec:
              containers:
                - name: main
                  image: trainer:1
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: unmounted}
spec:
  volumeClaimPolicies: [{templates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteMany], resources: {requests: {storage: 1Ti}}}}]}]
  replicatedJobs:
    - name: workers
      template:
        spec:
          completions: 2
          parallelism: 2
          template:
            spec:
              containers:
                - name: main
                  image: trainer:1
