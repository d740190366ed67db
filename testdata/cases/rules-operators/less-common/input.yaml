apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: start-labels}
spec:
  headGroupSpec:
    rayStartParams: {labels: rack=b}
    template: {spec: {containers: [{name: main, image: trainer:1}]}}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: own-labels}
spec:
  headGroupSpec:
    labels: {rack: b}
    template: {spec: {containers: [{name: main, image: trainer:1}]}}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: env-list}
spec:
  rayClusterSpec:
    headGroupSpec:
      template: {spec: {containers: [{name: main, image: trainer:1}]}}
  entrypoint: python a.py
  runtimeEnvYAML: '- numpy'
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: env-map}
spec:
  rayClusterSpec:
    headGroupSpec:
      template: {spec: {containers: [{name: main, image: trainer:1}]}}
  entrypoint: python a.py
  runtimeEnvYAML: 'pip: [numpy]'
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: self-first}
spec:
  rayClusterSpec:
    headGroupSpec:
      template: {spec: {containers: [{name: main, image: trainer:1}]}}
  entrypoint: python a.py
  deletionStrategy:
    deletionRules:
      - {policy: DeleteCluster, condition: {jobStatus: FAILED, ttlSeconds: 60}}
      - {policy: DeleteSelf, condition: {jobStatus: FAILED, ttlSeconds: 30}}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: self-last}
spec:
  rayClusterSpec:
    headGroupSpec:
      template: {spec: {containers: [{name: main, image: trainer:1}]}}
  entrypoint: python a.py
  deletionStrategy:
    deletionRules:
      - {policy: DeleteCluster, condition: {jobStatus: FAILED, ttlSeconds: 60}}
      - {policy: DeleteSelf, condition: {jobStatus: FAILED, ttlSeconds: 60}}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: retries}
spec:
  entrypoint: python a.py
  clusterSelector: {ray.io/cluster: a}
  backoffLimit: 1
---
apiVersion: ray.io/v1
kind: RayService
metadata: {name: named-head}
spec:
  rayClusterConfig:
    headGroupSpec:
      headService: {metadata: {name: head}}
      template: {spec: {containers: [{name: main, image: trainer:1}]}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: hyphen}
spec:
  failurePolicy: {rules: [{name: give-up, action: FailJobSet}]}
  replicatedJobs:
    - name: leader
      template: {spec: {template: {spec: {containers: [{name: main, image: trainer:1}]}}}}
    - name: workers
      dependsOn: [{name: leader, status: Ready}]
      template: {spec: {template: {spec: {containers: [{name: main, image: trainer:1}]}}}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: underscore}
spec:
  failurePolicy: {rules: [{name: give_up, action: FailJobSet}]}
  managedBy: example.com/a
  replicatedJobs:
    - name: leader
      template: {spec: {template: {spec: {containers: [{name: main, image: trainer:1}]}}}}
    - name: workers
      dependsOn: [{name: leader, status: Ready}]
      template: {spec: {template: {spec: {containers: [{name: main, image: trainer:1}]}}}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: manager}
spec:
  managedBy: kueue
  replicatedJobs:
    - name: leader
      template: {spec: {template: {spec: {containers: [{name: main, image: trainer:1}]}}}}
    - name: workers
      dependsOn: [{name: leader, status: Ready}]
      template: {spec: {template: {spec: {containers: [{name: main, image: trainer:1}]}}}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: in-place}
spec:
  failurePolicy: {restartStrategy: InPlaceRestart}
  replicatedJobs:
    - name: leader
      template: {spec: {template: {spec: {containers: [{name: main, image: trainer:1}]}}}}
    - name: workers
      dependsOn: [{name: leader, status: Ready}]
      template: {spec: {template: {spec: {containers: [{name: main, image: trainer:1}]}}}}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: itself}
spec:
  replicatedJobs:
    - name: leader
      template: {spec: {template: {spec: {containers: [{name: main, image: trainer:1}]}}}}
    - name: workers
      dependsOn: [{name: workers, status: Ready}]
      template: {spec: {template: {spec: {containers: [{name: main, image: trainer:1}]}}}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: no-master}
spec:
  plugins: {mpi: []}
  tasks:
    - name: launcher
      replicas: 1
      template: {spec: {containers: [{name: main, image: trainer:1}]}}
    - name: worker
      replicas: 1
      template: {spec: {containers: [{name: main, image: trainer:1}]}}
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: named-master}
spec:
  plugins: {mpi: [--master=launcher]}
  tasks:
    - name: launcher
      replicas: 1
      template: {spec: {containers: [{name: main, image: trainer:1}]}}
    - name: worker
      replicas: 1
      template: {spec: {containers: [{name: main, image: trainer:1}]}}
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata: {name: manager}
spec:
  runtimeRef: {name: torch}
  runtimePatches: [{manager: team}]
