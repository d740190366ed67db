- id: willrun
  name: willrun
  description: Check Kubernetes manifests, and whether their workloads will run.
  language: golang
  entry: willrun check --quiet --manifests-only
  types_or: [yaml, json]
  # One run sees all files, so that an object may depend on one in another file.
  require_serial: true
