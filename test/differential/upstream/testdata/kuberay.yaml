apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: plain, annotations: {ray.io/ft-enabled: "true", ray.io/external-storage-namespace: a}}
spec:
  rayVersion: 2.52.0
  enableInTreeAutoscaling: false
  headGroupSpec:
    rayStartParams: {num-cpus: "0", redis-password: a}
    template: {spec: {restartPolicy: Never, containers: [{name: main, image: app:1, env: [{name: REDIS_PASSWORD, value: a}, {name: RAY_enable_autoscaler_v2, value: "0"}]}]}}
  workerGroupSpecs:
    - groupName: gpu
      replicas: 2
      minReplicas: 1
      maxReplicas: 4
      numOfHosts: 1
      suspend: false
      rayStartParams: {}
      resources: {GPU: "1"}
      labels: {zone: a}
      template: {spec: {restartPolicy: Always, containers: [{name: main, image: app:1}]}}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: scaled, annotations: {}}
spec:
  rayVersion: 2.56.0
  enableInTreeAutoscaling: true
  autoscalerOptions: {version: v2, idleTimeoutSeconds: 60, upscalingMode: Default}
  gcsFaultToleranceOptions: {redisAddress: "redis:6379"}
  headGroupSpec:
    rayStartParams: {}
    resources: {CPU: "0"}
    labels: {example.com/role: head}
    template: {spec: {containers: [{name: main, image: app:1, env: [{name: LEVEL, value: "1"}]}]}}
  workerGroupSpecs:
    - groupName: cpu
      maxReplicas: 8
      suspend: false
      rayStartParams: {num-gpus: "0"}
      template: {spec: {restartPolicy: Never, containers: [{name: main, image: app:1}]}}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: policies, annotations: {}}
spec:
  entrypoint: python a.py
  runtimeEnvYAML: "pip: [torch]"
  submissionMode: K8sJobMode
  shutdownAfterJobFinishes: true
  ttlSecondsAfterFinished: 60
  activeDeadlineSeconds: 600
  backoffLimit: 1
  suspend: false
  submitterConfig: {backoffLimit: 1}
  submitterPodTemplate: {spec: {restartPolicy: Never, containers: [{name: main, image: app:1}]}}
  deletionStrategy: {onSuccess: {policy: DeleteCluster}, onFailure: {policy: DeleteWorkers}}
  rayClusterSpec:
    rayVersion: 2.52.0
    enableInTreeAutoscaling: false
    headGroupSpec:
      rayStartParams: {num-cpus: "0", redis-password: a}
      template: {spec: {restartPolicy: Never, containers: [{name: main, image: app:1, env: [{name: REDIS_PASSWORD, value: a}, {name: RAY_enable_autoscaler_v2, value: "0"}]}]}}
    workerGroupSpecs:
      - groupName: gpu
        replicas: 2
        minReplicas: 1
        maxReplicas: 4
        numOfHosts: 1
        suspend: false
        rayStartParams: {}
        resources: {GPU: "1"}
        labels: {zone: a}
        template: {spec: {restartPolicy: Always, containers: [{name: main, image: app:1}]}}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: rules, annotations: {}}
spec:
  entrypoint: python a.py
  submissionMode: SidecarMode
  shutdownAfterJobFinishes: false
  deletionStrategy:
    deletionRules:
      - {policy: DeleteCluster, condition: {jobStatus: FAILED, ttlSeconds: 4}}
      - {policy: DeleteSelf, condition: {jobStatus: FAILED, ttlSeconds: 8}}
      - {policy: DeleteNone, condition: {jobStatus: SUCCEEDED}}
  rayClusterSpec:
    rayVersion: 2.56.0
    enableInTreeAutoscaling: true
    autoscalerOptions: {version: v2, idleTimeoutSeconds: 60, upscalingMode: Default}
    gcsFaultToleranceOptions: {redisAddress: "redis:6379"}
    headGroupSpec:
      rayStartParams: {}
      resources: {CPU: "0"}
      labels: {example.com/role: head}
      template: {spec: {containers: [{name: main, image: app:1, env: [{name: LEVEL, value: "1"}]}]}}
    workerGroupSpecs:
      - groupName: cpu
        maxReplicas: 8
        suspend: false
        rayStartParams: {num-gpus: "0"}
        template: {spec: {restartPolicy: Never, containers: [{name: main, image: app:1}]}}
---
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: selects, annotations: {}}
spec:
  entrypoint: python a.py
  submissionMode: InteractiveMode
  clusterSelector: {ray.io/cluster: plain}
  backoffLimit: 0
  suspend: false
  deletionStrategy: {onSuccess: {policy: DeleteSelf}, onFailure: {policy: DeleteNone}}
---
apiVersion: ray.io/v1
kind: RayService
metadata: {name: steps, annotations: {ray.io/initializing-timeout: 5m}}
spec:
  rayClusterDeletionDelaySeconds: 1
  upgradeStrategy:
    type: NewClusterWithIncrementalUpgrade
    clusterUpgradeOptions: {gatewayClassName: a, maxSurgePercent: 50, stepSizePercent: 5, intervalSeconds: 1}
  rayClusterConfig:
    rayVersion: 2.56.0
    enableInTreeAutoscaling: true
    autoscalerOptions: {version: v2, idleTimeoutSeconds: 60, upscalingMode: Default}
    gcsFaultToleranceOptions: {redisAddress: "redis:6379"}
    headGroupSpec:
      rayStartParams: {}
      resources: {CPU: "0"}
      labels: {example.com/role: head}
      template: {spec: {containers: [{name: main, image: app:1, env: [{name: LEVEL, value: "1"}]}]}}
    workerGroupSpecs:
      - groupName: cpu
        maxReplicas: 8
        suspend: false
        rayStartParams: {num-gpus: "0"}
        template: {spec: {restartPolicy: Never, containers: [{name: main, image: app:1}]}}
---
apiVersion: ray.io/v1
kind: RayService
metadata: {name: whole, annotations: {}}
spec:
  upgradeStrategy: {type: NewCluster}
  rayClusterConfig:
    rayVersion: 2.52.0
    enableInTreeAutoscaling: false
    headGroupSpec:
      rayStartParams: {num-cpus: "0", redis-password: a}
      template: {spec: {restartPolicy: Never, containers: [{name: main, image: app:1, env: [{name: REDIS_PASSWORD, value: a}, {name: RAY_enable_autoscaler_v2, value: "0"}]}]}}
    workerGroupSpecs:
      - groupName: gpu
        replicas: 2
        minReplicas: 1
        maxReplicas: 4
        numOfHosts: 1
        suspend: false
        rayStartParams: {}
        resources: {GPU: "1"}
        labels: {zone: a}
        template: {spec: {restartPolicy: Always, containers: [{name: main, image: app:1}]}}
---
# This one is refused, and lends its values to the others.
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: refused, annotations: {}}
spec:
  headGroupSpec:
    headService: {metadata: {name: head}}
    rayStartParams: {labels: zone=a, redis-username: a}
    template: {spec: {containers: [{name: main, image: app:1, env: [{name: REDIS_USERNAME, value: a}, {name: RAY_REDIS_ADDRESS, value: a}, {name: RAY_enable_autoscaler_v2, value: "true"}]}]}}
