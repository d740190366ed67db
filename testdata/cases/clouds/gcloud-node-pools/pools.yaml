# The list alone does not show that auto-provisioning is off.
name: lab
currentMasterVersion: 1.35.1-gke.1000
autoscaling: {}
