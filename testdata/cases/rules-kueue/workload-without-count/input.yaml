apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: one}
spec:
  queueName: research
  podSets:
  - name: main
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 9}}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: none}
spec:
  queueName: research
  podSets:
  - name: main
    count: 0
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 9}}}
