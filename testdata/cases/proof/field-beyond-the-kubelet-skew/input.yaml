apiVersion: v1
kind: Pod
metadata: {name: direct}
spec:
  volumes: [{name: v, emptyDir: {}}]
  containers: [{name: c, image: i, volumeMounts: [{name: v, mountPath: /v, bindMountOptions: [noexec]}]}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: template}
spec:
  template:
    spec:
      restartPolicy: Never
      volumes: [{name: v, emptyDir: {}}]
      containers: [{name: c, image: i, volumeMounts: [{name: v, mountPath: /v, bindMountOptions: [noexec]}]}]
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata: {name: operator}
spec:
  replicatedJobs:
  - name: workers
    template:
      spec:
        template:
          spec:
            volumes: [{name: v, emptyDir: {}}]
            containers: [{name: c, image: i, volumeMounts: [{name: v, mountPath: /v, bindMountOptions: [noexec]}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: from-a-server, uid: "12"}
spec:
  volumes: [{name: v, emptyDir: {}}]
  containers: [{name: c, image: i, volumeMounts: [{name: v, mountPath: /v, bindMountOptions: [noexec]}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: plain}
spec:
  containers: [{name: main, image: trainer:1}]
