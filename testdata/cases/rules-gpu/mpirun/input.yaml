apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: too-many}
spec:
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
              command: [mpirun, -np, '16', solve]
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: kubeflow.org/v1
kind: MPIJob
metadata: {name: older}
spec:
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
              command: [mpirun, -n, '3', solve]
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: enough}
spec:
  slotsPerWorker: 8
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
              command: [mpirun, -np, '16', solve, -n, '100']
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: with-launcher}
spec:
  runLauncherAsWorker: true
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
              command: [mpirun, -np, '3', solve]
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: oversubscribed}
spec:
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
              command: [mpirun, --oversubscribe, -np, '16', solve]
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: own-hosts}
spec:
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
              command: [mpirun, --hostfile, /hosts, -np, '16', solve]
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: intel}
spec:
  mpiImplementation: Intel
  mpiReplicaSpecs:
    Launcher:
      replicas: 1
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
              command: [mpirun, -np, '16', solve]
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
