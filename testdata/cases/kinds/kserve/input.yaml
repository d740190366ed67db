apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: above-limit, annotations: {serving.kserve.io/deploymentMode: Standard}}
spec:
  predictor:
    model:
      modelFormat: {name: huggingface}
      storageUri: https://example.com/m?token=hunter2
      resources: {requests: {memory: 24Gi}}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: named, annotations: {serving.kserve.io/deploymentMode: Standard}}
spec:
  predictor:
    model:
      modelFormat: {name: huggingface}
      storageUri: https://example.com/m?token=hunter2
      runtime: large
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: no-format, annotations: {serving.kserve.io/deploymentMode: Standard}}
spec:
  predictor:
    model:
      modelFormat: {name: hugginface}
      storageUri: https://example.com/m?token=hunter2
      name: a
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: replicas, annotations: {serving.kserve.io/deploymentMode: Standard}}
spec:
  predictor:
    model:
      modelFormat: {name: huggingface}
      storageUri: https://example.com/m?token=hunter2
      name: a
    minReplicas: 3
    maxReplicas: 2
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: workers, annotations: {serving.kserve.io/deploymentMode: Standard}}
spec:
  predictor:
    model:
      modelFormat: {name: huggingface}
      storageUri: https://example.com/m?token=hunter2
      name: a
    workerSpec: {pipelineParallelSize: 3, tensorParallelSize: 4}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: default-limit, annotations: {serving.kserve.io/deploymentMode: Standard}}
spec:
  predictor: {containers: [{name: main, image: app:1, resources: {requests: {memory: 24Gi}}}]}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: no-claim, annotations: {serving.kserve.io/deploymentMode: Standard}}
spec:
  predictor:
    huggingface: {storageUri: "pvc://models/a"}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: knative}
spec:
  predictor:
    model:
      modelFormat: {name: huggingface}
      storageUri: https://example.com/m?token=hunter2
      name: a
    nodeSelector: {pool: gpu}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: fits, annotations: {serving.kserve.io/deploymentMode: Standard}}
spec:
  predictor:
    model:
      modelFormat: {name: huggingface}
      storageUri: https://example.com/m?token=hunter2
      resources: {requests: {memory: 24Gi}, limits: {memory: 24Gi}}
