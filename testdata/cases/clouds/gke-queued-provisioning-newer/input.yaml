apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: two-sets
  labels: {kueue.x-k8s.io/queue-name: queued}
spec:
  replicatedJobs:
  - name: leader
    replicas: 1
    template:
      spec:
        parallelism: 1
        completions: 1
        template:
          spec:
            restartPolicy: Never
            nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
            containers:
            - name: main
              image: registry.example.com/train:1
              resources:
                limits: {nvidia.com/gpu: 1, cpu: 1}
  - name: workers
    replicas: 1
    template:
      spec:
        parallelism: 2
        completions: 2
        template:
          spec:
            restartPolicy: Never
            nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
            containers:
            - name: main
              image: registry.example.com/train:1
              resources:
                limits: {nvidia.com/gpu: 1, cpu: 1}
