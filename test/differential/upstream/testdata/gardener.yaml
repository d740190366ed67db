apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: rolling, annotations: {}}
spec:
  region: eu-central-1
  kubernetes: {version: 1.34.0}
  provider:
    type: aws
    infrastructureConfig:
      apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
      kind: InfrastructureConfig
      networks: {zones: [{name: eu-central-1a}, {name: eu-central-1b}]}
    workers:
      - name: gpu
        minimum: 1
        maximum: 4
        maxSurge: 1
        maxUnavailable: 0
        priority: 1
        updateStrategy: AutoRollingUpdate
        machine: {type: p5.48xlarge, architecture: amd64}
        zones: [eu-central-1a, eu-central-1b]
        labels: {team: ml}
        taints: [{key: nvidia.com/gpu, value: present, effect: NoSchedule}]
        cri: {name: containerd, containerRuntimes: [{type: gvisor}]}
        sysctls: {vm.max_map_count: "262144"}
        clusterAutoscaler: {scaleDownGpuUtilizationThreshold: 0.5, scaleDownUnneededTime: 30m}
        volume: {name: root, type: gp3, size: 100Gi}
        dataVolumes:
          - {name: scratch, type: io1, size: 500Gi, encrypted: true}
          - {name: kubelet, type: gp3, size: 200Gi}
        kubeletDataVolumeName: kubelet
        providerConfig:
          apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
          kind: WorkerConfig
          volume: {iops: 6000, throughput: 250}
          dataVolumes: [{name: scratch, iops: 6000, snapshotID: snap-0123}]
          iamInstanceProfile: {name: gpu-nodes}
          capacityReservation: {capacityReservationPreference: capacity-reservations-only, capacityReservationId: cr-0123}
          instanceMarketOptions: {marketType: capacity-block}
          networkInterfaces:
            - {networkCardIndex: 0, deviceIndex: 0, type: efa, subnetID: subnet-0123}
            - {networkCardIndexRange: {from: 1, to: 3}, deviceIndex: 0, type: efa-only}
---
apiVersion: core.gardener.cloud/v1beta1
kind: Shoot
metadata: {name: in-place, annotations: {}}
spec:
  region: eu-central-1
  kubernetes: {version: 1.34.0}
  provider:
    type: aws
    infrastructureConfig:
      apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
      kind: InfrastructureConfig
      networks: {zones: [{name: eu-central-1a}, {name: eu-central-1b}]}
    workers:
      - name: arm
        minimum: 0
        maximum: 2
        maxUnavailable: 25%
        updateStrategy: AutoInPlaceUpdate
        machine: {type: g5g.xlarge, architecture: arm64}
        machineControllerManager: {machineDrainTimeout: 1h, inPlaceUpdateTimeout: 20m, maxEvictRetries: 1}
        zones: [eu-central-1a]
        volume: {type: io1, size: 50Gi}
        providerConfig:
          apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
          kind: WorkerConfig
          volume: {iops: 1000}
          iamInstanceProfile: {arn: "arn:aws:iam::123456789012:instance-profile/arm"}
          instanceMetadataOptions: {httpTokens: required, httpPutResponseHopLimit: 2}
          cpuOptions: {coreCount: 4, threadsPerCore: 1, amdSevSnp: disabled}
          placement: {tenancy: host, hostId: h-0123, affinity: host, partitionNumber: 1, groupId: pg-0123}
          capacityReservation: {capacityReservationResourceGroupArn: "arn:aws:resource-groups:eu-central-1:1:group/a"}
          nodeTemplate:
            capacity: {cpu: 4, gpu: 1, memory: 8Gi}
            virtualCapacity: {example.com/dongle: "2"}
      - name: manual
        minimum: 1
        maximum: 1
        updateStrategy: ManualInPlaceUpdate
        machine: {type: m5.large}
        zones: [eu-central-1b]
        volume: {type: gp2, size: 50Gi}
