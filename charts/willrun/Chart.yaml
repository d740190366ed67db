apiVersion: v2
name: willrun
description: Tells whether a GPU or batch workload will run, and holds back what cannot.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.30.0-0"
