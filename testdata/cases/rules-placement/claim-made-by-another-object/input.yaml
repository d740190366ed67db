apiVersion: apps/v1
kind: StatefulSet
metadata: {name: store}
spec:
  selector: {matchLabels: {app: store}}
  template:
    metadata: {labels: {app: store}}
    spec:
      containers: [{name: main, image: "store:1"}]
  volumeClaimTemplates:
  - metadata: {name: data}
    spec: {accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: load}
spec:
  template:
    spec:
      restartPolicy: Never
      volumes: [{name: data, persistentVolumeClaim: {claimName: data-store-0}}]
      containers: [{name: main, image: "load:1"}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: slip}
spec:
  template:
    spec:
      restartPolicy: Never
      volumes: [{name: data, persistentVolumeClaim: {claimName: data-store}}]
      containers: [{name: main, image: "load:1"}]
---
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeployment
metadata: {name: chat}
spec:
  pvcs: [{name: cache, create: true, size: 1Gi}]
  services:
    Frontend:
      extraPodSpec:
        volumes: [{name: models, persistentVolumeClaim: {claimName: cache}}]
