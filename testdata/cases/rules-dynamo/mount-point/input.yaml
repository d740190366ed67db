apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeployment
metadata: {name: none}
spec:
  pvcs: [{name: models}]
  services:
    Frontend:
      componentType: frontend
      volumeMounts: [{name: models}]
      extraPodSpec: {mainContainer: {image: 'example.com/runtime:1.0.0'}}
---
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeployment
metadata: {name: given}
spec:
  pvcs: [{name: models}]
  services:
    Frontend:
      componentType: frontend
      volumeMounts: [{name: models, mountPoint: /models}]
      extraPodSpec: {mainContainer: {image: 'example.com/runtime:1.0.0'}}
---
apiVersion: nvidia.com/v1alpha1
kind: DynamoGraphDeployment
metadata: {name: cache}
spec:
  pvcs: [{name: models}]
  services:
    Frontend:
      componentType: frontend
      volumeMounts: [{name: models, useAsCompilationCache: true}]
      extraPodSpec: {mainContainer: {image: 'example.com/runtime:1.0.0'}}
