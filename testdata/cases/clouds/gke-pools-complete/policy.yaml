apiVersion: willrun.dev/v1alpha1
kind: Policy
metadata: {name: default}
spec: {poolsComplete: true}
