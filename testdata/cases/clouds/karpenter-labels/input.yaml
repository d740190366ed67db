apiVersion: batch/v1
kind: Job
metadata:
  name: by-gpu-name
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.k8s.aws/instance-gpu-name: l40s}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: gpu-of-another-category
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.k8s.aws/instance-gpu-name: h100}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: gpu-name-in-capitals
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.k8s.aws/instance-gpu-name: L40S}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: by-discovered-label
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {nvidia.com/gpu.product: NVIDIA-L4}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: any-value
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {team: vision, tier: "3"}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: value-out-of-range
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {tier: "2"}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: by-old-name
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {beta.kubernetes.io/instance-type: g5.xlarge, topology.ebs.csi.aws.com/zone: us-west-2b}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: zone-without-subnet
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {topology.kubernetes.io/zone: us-west-2c}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: reserved-without-reservation
spec:
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.sh/capacity-type: reserved}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: second-term
spec:
  template:
    spec:
      restartPolicy: Never
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions: [{key: rack, operator: Exists}]
            - matchExpressions: [{key: karpenter.k8s.aws/instance-family, operator: In, values: [g6]}]
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: not-this-host
spec:
  template:
    spec:
      restartPolicy: Never
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions: [{key: kubernetes.io/hostname, operator: NotIn, values: [bad-node]}]
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: spread
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 2
  completions: 2
  template:
    metadata:
      labels: {app: spread}
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.k8s.aws/instance-family: g6}
      topologySpreadConstraints:
      - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: spread}}}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: one-on-each
  annotations: {willrun.dev/gang: "true"}
spec:
  parallelism: 3
  completions: 3
  template:
    metadata:
      labels: {app: one-on-each}
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.k8s.aws/instance-family: g6}
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: one-on-each}}}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 1}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: work-queue
spec:
  parallelism: 5
  completions: 5
  template:
    spec:
      restartPolicy: Never
      nodeSelector: {karpenter.k8s.aws/instance-family: g6}
      containers:
      - name: main
        image: train:1
        resources:
          limits: {nvidia.com/gpu: 1}
