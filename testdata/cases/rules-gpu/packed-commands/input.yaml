apiVersion: batch/v1
kind: Job
metadata: {name: line}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          command: [python train.py]
---
apiVersion: batch/v1
kind: Job
metadata: {name: flag}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          args: [--resume, '--epochs 3']
---
apiVersion: batch/v1
kind: Job
metadata: {name: dropped}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          command: [sh, -c]
          args: [python, train.py]
---
apiVersion: batch/v1
kind: Job
metadata: {name: forwards}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          command: [sh, -c, 'python train.py "$@"', --]
          args: [--epochs, '3']
---
apiVersion: batch/v1
kind: Job
metadata: {name: script}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          command: [bash, -c, --]
          args: [python train.py --epochs 3]
---
apiVersion: batch/v1
kind: Job
metadata: {name: values}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          args: ['--title=two words', --extra-args, '--seed 1', '-1 2']
---
apiVersion: batch/v1
kind: Job
metadata: {name: spaced-path}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          command: [/opt/my app/run.sh]
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: joined}
spec:
  headGroupSpec:
    template:
      spec:
        containers:
          - name: main
            image: trainer:1
            command: [echo ready]
---
apiVersion: batch/v1
kind: Job
metadata: {name: two-flags}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: train:1
          args: ["--model=m --port=80"]
---
apiVersion: batch/v1
kind: Job
metadata: {name: python-line}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: train:1
          command: [python3, "train.py --epochs 3"]
---
apiVersion: batch/v1
kind: Job
metadata: {name: flags-as-value}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: train:1
          args: ["--extra-args=a --seed 1", "--engine=--fast --seed 1"]
