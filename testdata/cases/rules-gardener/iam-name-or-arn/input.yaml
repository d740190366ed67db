apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
kind: WorkerConfig
metadata: {name: both}
iamInstanceProfile: {name: gpu, arn: ""}
---
apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
kind: WorkerConfig
metadata: {name: neither}
iamInstanceProfile: {}
---
apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
kind: WorkerConfig
metadata: {name: arn}
iamInstanceProfile: {arn: "arn:aws:iam::123456789012:instance-profile/gpu"}
