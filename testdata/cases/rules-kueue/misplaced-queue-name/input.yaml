apiVersion: batch/v1
kind: Job
metadata:
  name: annotation
  annotations: {kueue.x-k8s.io/queue-name: research}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: template
spec:
  template:
    metadata: {labels: {kueue.x-k8s.io/queue-name: research}}
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: misspelt
  labels: {kueue.x-k8s.io/queue: research}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: outer, labels: {kueue.x-k8s.io/queue-name: research}}
spec:
  schedule: "0 3 * * *"
  jobTemplate:
    metadata: {labels: {}}
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: inner, labels: {}}
spec:
  schedule: "0 3 * * *"
  jobTemplate:
    metadata: {labels: {kueue.x-k8s.io/queue-name: research}}
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: both
  labels: {kueue.x-k8s.io/queue-name: research}
  annotations: {kueue.x-k8s.io/queue-name: research}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: server}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector: {matchLabels: {app: server}}
  template:
    metadata: {labels: {app: server, kueue.x-k8s.io/queue-name: research}}
    spec:
      restartPolicy: Always
      containers:
      - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: queued-pods}
spec:
  entrypoint: main
  podMetadata: {labels: {kueue.x-k8s.io/queue-name: research}}
  templates:
  - {name: main, steps: [[{name: a, template: a}], [{name: b, template: b}]]}
  - {name: a, container: {image: "trainer:1", resources: {requests: {cpu: 1}}}}
  - {name: b, container: {image: "trainer:1", resources: {requests: {cpu: 1}}}}
