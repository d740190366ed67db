apiVersion: willrun.dev/v1alpha1
kind: Policy
spec:
  armada:
    submission:
      defaultPriorityClassName: batch
      defaultJobLimits: {memory: 1Ti}
      defaultJobTolerations: [{key: site, operator: Exists}]
      defaultJobTolerationsByPriorityClass:
        batch: [{key: class, operator: Exists}]
      defaultJobTolerationsByResourceRequest:
        - nvidia.com/gpu: [{key: device, operator: Exists}]
      defaultGangNodeUniformityLabel: rack
      allowCustomServiceNames: true
