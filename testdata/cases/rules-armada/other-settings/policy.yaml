apiVersion: willrun.dev/v1alpha1
kind: Policy
spec:
  armada:
    submission:
      restrictedTolerationKeys: [reserved]
      assertInitContainersRequestFractionalCpu: false
      addGangIdLabel: true
