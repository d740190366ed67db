apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
kind: WorkerConfig
metadata: {name: empty}
iamInstanceProfile: {name: ""}
---
apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
kind: WorkerConfig
metadata: {name: named}
iamInstanceProfile: {name: "gpu+nodes@ml"}
