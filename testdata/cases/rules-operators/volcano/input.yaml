apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: default-queue}
spec:
  tasks:
    - name: worker
      replicas: 2
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: leaf}
spec:
  queue: research
  policies: [{event: PodEvicted, action: RestartJob}]
  tasks:
    - name: worker
      replicas: 2
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: minimum}
spec:
  minAvailable: 4
  tasks:
    - name: worker
      replicas: 2
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: plugin}
spec:
  plugins: {SSH: []}
  tasks:
    - name: worker
      replicas: 2
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: circle}
spec:
  tasks:
    - name: a
      replicas: 1
      dependsOn: {name: [b]}
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
    - name: b
      replicas: 1
      dependsOn: {name: [a]}
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: events}
spec:
  policies: [{event: PodFailed, action: AbortJob}, {event: '*', action: RestartJob}]
  tasks:
    - name: worker
      replicas: 2
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: typo}
spec:
  queue: reserach
  tasks:
    - name: worker
      replicas: 2
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: parent}
spec:
  queue: science
  tasks:
    - name: worker
      replicas: 2
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: closed}
spec:
  queue: old
  tasks:
    - name: worker
      replicas: 2
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
