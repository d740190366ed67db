apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: no-labels}
spec: {topologyName: racks}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: taint}
spec: {nodeTaints: [{key: spot}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: racks}
spec: {levels: [{nodeLabel: kubernetes.io/hostname}, {nodeLabel: rack}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata: {name: nobody}
spec: {}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: WorkloadPriorityClass
metadata: {name: high}
description: first
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: upper}
spec: {clusterQueue: Research}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: least}
spec:
  queueName: research
  podSets:
  - name: main
    count: 2
    minCount: 3
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: 1}}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Workload
metadata: {name: negative}
spec:
  queueName: research
  podSets:
  - name: main
    count: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: "trainer:1", resources: {limits: {nvidia.com/gpu: -1}}}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata: {name: no-quota}
spec:
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: h100, resources: [{name: nvidia.com/gpu}]}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: Cohort
metadata: {name: root}
spec:
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8, borrowingLimit: 1}]}
