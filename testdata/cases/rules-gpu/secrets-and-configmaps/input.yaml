apiVersion: batch/v1
kind: Job
metadata: {name: name}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          env: [{name: HF_TOKEN, valueFrom: {secretKeyRef: {name: hf-tokn, key: token}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: key}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          env: [{name: HF_TOKEN, valueFrom: {secretKeyRef: {name: hf-token, key: HF_TOKEN}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: volume}
spec:
  template:
    spec:
      restartPolicy: Never
      volumes: [{name: v, configMap: {name: recipe, items: [{key: b.yaml, path: b}]}}]
      containers:
        - name: main
          image: trainer:1
---
apiVersion: batch/v1
kind: Job
metadata: {name: projected}
spec:
  template:
    spec:
      restartPolicy: Never
      volumes: [{name: v, projected: {sources: [{secret: {name: gone}}]}}]
      containers:
        - name: main
          image: trainer:1
---
apiVersion: batch/v1
kind: Job
metadata: {name: present}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          env: [{name: HF_TOKEN, valueFrom: {secretKeyRef: {name: hf-token, key: token}}}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: optional}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          env: [{name: HF_TOKEN, valueFrom: {secretKeyRef: {name: gone, key: token, optional: true}}}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
---
apiVersion: batch/v1
kind: Job
metadata: {name: checked-together}
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: main
          image: trainer:1
          envFrom: [{configMapRef: {name: settings}}]
