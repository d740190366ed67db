apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: python}
spec:
  type: Python
  image: spark:3.5.5
  sparkVersion: 3.5.5
  executor: {memory: 100g}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: by-conf}
spec:
  type: Scala
  image: spark:3.5.5
  sparkVersion: 3.5.5
  sparkConf: {spark.executor.cores: "48", spark.hadoop.fs.s3a.secret.key: hunter2}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: gpus}
spec:
  type: Scala
  image: spark:3.5.5
  sparkVersion: 3.5.5
  executor: {gpu: {name: nvidia.com/gpu, quantity: 8}}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: fraction}
spec:
  type: Scala
  image: spark:3.5.5
  sparkVersion: 3.5.5
  driver: {memory: 1.5g}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: selectors}
spec:
  type: Scala
  image: spark:3.5.5
  sparkVersion: 3.5.5
  nodeSelector: {pool: gpu}
  driver: {nodeSelector: {pool: gpu}}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: nameless}
spec:
  type: Scala
  image: spark:3.5.5
  sparkVersion: 3.5.5
  executor: {gpu: {quantity: 1}}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: template-file}
spec:
  type: Scala
  image: spark:3.5.5
  sparkVersion: 3.5.5
  sparkConf: {spark.kubernetes.executor.podTemplateFile: /a.yaml}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: scala}
spec:
  type: Scala
  image: spark:3.5.5
  sparkVersion: 3.5.5
  newerField: 1
  driver: {memory: 512m}
  executor: {memory: 100g, cores: 48, coreRequest: 500m}
