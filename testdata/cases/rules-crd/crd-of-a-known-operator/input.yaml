apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: newer
spec:
  clusterQueue: research
  weight: 1
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata:
  name: slip
spec:
  clusterQueue: research
  wieght: 1
