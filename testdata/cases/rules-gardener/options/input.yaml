apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
kind: WorkerConfig
metadata: {name: identifiers}
iamInstanceProfile: {arn: gpu-nodes}
dataVolumes: [{name: a, snapshotID: snap-ABC}]
capacityReservation: {capacityReservationPreference: open, capacityReservationId: mine, capacityReservationResourceGroupArn: "arn:aws:iam::1:x"}
---
apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
kind: WorkerConfig
metadata: {name: values}
nodeTemplate: {virtualCapacity: {example.com/a: 500m, example.com/b: -1}}
instanceMetadataOptions: {httpTokens: Required, httpPutResponseHopLimit: 65}
cpuOptions: {threadsPerCore: 4, amdSevSnp: "on"}
placement: {tenancy: shared, affinity: near, hostId: h-1, partitionNumber: 0}
instanceMarketOptions: {}
---
apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
kind: WorkerConfig
metadata: {name: interfaces}
networkInterfaces:
  - {type: efa-only, networkCardIndexRange: {from: 0, to: 3}}
  - {type: EFA, networkCardIndex: -1, networkCardIndexRange: {from: 3, to: 1}}
---
apiVersion: aws.provider.extensions.gardener.cloud/v1alpha1
kind: WorkerConfig
metadata: {name: edges}
dataVolumes: [{name: a, snapshotID: ""}]
nodeTemplate: {virtualCapacity: {example.com/a: 2000m}}
instanceMetadataOptions: {httpTokens: optional, httpPutResponseHopLimit: 64}
cpuOptions: {coreCount: 4, threadsPerCore: 1, amdSevSnp: enabled}
capacityReservation: {capacityReservationPreference: capacity-reservations-only, capacityReservationId: cr-0a1}
placement: {tenancy: host, hostId: h-1, partitionNumber: 1}
instanceMarketOptions: {marketType: capacity-block}
networkInterfaces:
  - {type: efa}
  - {type: efa-only, deviceIndex: 1}
  - {type: efa-only, networkCardIndexRange: {from: 1, to: 1}}
