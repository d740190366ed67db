apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: owned, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, uid: "1"}]}
spec:
  queueName: research
  podSets:
  - name: main
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: "trainer:1", volumeMounts: [{name: data, mountPath: /data}], resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: alone}
spec:
  queueName: research
  podSets:
  - name: main
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: "trainer:1", volumeMounts: [{name: data, mountPath: /data}], resources: {limits: {nvidia.com/gpu: 1}}}
