apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: whole}
spec:
  pytorchReplicaSpecs:
    Master:
      replicas: 1
      template:
        spec:
          containers:
            - name: pytorch
              image: trainer:1
    Worker:
      restartPolicy: ExitCode
      template:
        spec:
          containers:
            - name: pytorch
              image: trainer:1
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: container}
spec:
  pytorchReplicaSpecs:
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: masters}
spec:
  pytorchReplicaSpecs:
    Master:
      replicas: 2
      template:
        spec:
          containers:
            - name: pytorch
              image: trainer:1
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: role}
spec:
  pytorchReplicaSpecs:
    worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: pytorch
              image: trainer:1
---
apiVersion: kubeflow.org/v1
kind: PyTorchJob
metadata: {name: restart}
spec:
  pytorchReplicaSpecs:
    Worker:
      replicas: 2
      restartPolicy: never
      template:
        spec:
          containers:
            - name: pytorch
              image: trainer:1
---
apiVersion: kubeflow.org/v1
kind: TFJob
metadata: {name: any-case}
spec:
  tfReplicaSpecs:
    ps:
      replicas: 1
      template:
        spec:
          containers:
            - name: tensorflow
              image: trainer:1
---
apiVersion: kubeflow.org/v1
kind: JAXJob
metadata: {name: jax}
spec:
  jaxReplicaSpecs:
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: jax
              image: trainer:1
---
apiVersion: kubeflow.org/v1
kind: PaddleJob
metadata: {name: paddle}
spec:
  paddleReplicaSpecs:
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: paddle
              image: trainer:1
---
apiVersion: kubeflow.org/v1
kind: XGBoostJob
metadata: {name: no-master}
spec:
  xgbReplicaSpecs:
    Worker:
      replicas: 2
      template:
        spec:
          containers:
            - name: xgboost
              image: trainer:1
---
apiVersion: kubeflow.org/v2beta1
kind: MPIJob
metadata: {name: no-launcher}
spec:
  mpiReplicaSpecs:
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
metadata: {name: uncounted}
spec:
  mpiReplicaSpecs:
    Launcher:
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
    Worker:
      template:
        spec:
          containers:
            - name: main
              image: trainer:1
