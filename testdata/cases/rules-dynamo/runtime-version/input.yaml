apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: two-numbers}
spec:
  model: Qwen/Qwen3-8B
  image: "a:1.6"
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: post}
spec:
  model: Qwen/Qwen3-8B
  image: "a:1.6.2.post1"
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: port-only}
spec:
  model: Qwen/Qwen3-8B
  image: "host:5000/a"
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: digest-only}
spec:
  model: Qwen/Qwen3-8B
  image: "a@sha256:0a1b"
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: suffix}
spec:
  model: Qwen/Qwen3-8B
  image: "a:v1.6.2-cuda13"
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: digest}
spec:
  model: Qwen/Qwen3-8B
  image: "host:5000/a:1.6.2@sha256:0a1b"
---
apiVersion: nvidia.com/v1beta1
kind: DynamoGraphDeploymentRequest
metadata: {name: override}
spec:
  model: Qwen/Qwen3-8B
  image: "a:latest"
  runtimeVersionOverride: 1.6.2
