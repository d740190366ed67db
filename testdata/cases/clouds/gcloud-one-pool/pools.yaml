autoscaling:
  enabled: true
  maxNodeCount: 2
config:
  accelerators:
  - acceleratorCount: '1'
    acceleratorType: nvidia-l4
  machineType: g2-standard-8
locations:
- us-central1-a
name: l4
selfLink: https://container.googleapis.com/v1/projects/acme/zones/us-central1-a/clusters/lab/nodePools/l4
status: RUNNING
