kind: Job
metadata:
  name: headless
---
apiVersion: batch/v1beta1
kind: CronJob
metadata:
  name: old
---
apiVersion: v1
kind: Deployment
metadata:
  name: core
---
apiVersion: resource.k8s.io/v1alpha3
kind: ResourceClaim
metadata:
  name: beta
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: custom
