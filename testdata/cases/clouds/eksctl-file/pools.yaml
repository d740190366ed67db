apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig
metadata: {name: lab, region: us-east-1}
managedNodeGroups:
- name: system
  desiredCapacity: 1
- name: l4
  instanceType: g6.xlarge
  minSize: 0
  maxSize: 2
  spot: true
  availabilityZones: [us-east-1b]
  labels: {inference: true}
nodeGroups:
- name: untagged
  instanceType: g5.12xlarge
  minSize: 0
  maxSize: 2
  labels: {pool: untagged}
  taints: {untagged: "yes:NoSchedule"}
  iam: {withAddonPolicies: {autoScaler: true}}
- name: propagated
  instanceType: p4d.24xlarge
  minSize: 0
  maxSize: 1
  labels: {pool: propagated}
  propagateASGTags: true
  iam: {withAddonPolicies: {autoScaler: true}}
- name: tagged
  instancesDistribution: {instanceTypes: [g4dn.xlarge]}
  minSize: 0
  maxSize: 1
  volumeSize: 200
  labels: {pool: tagged}
  tags:
    k8s.io/cluster-autoscaler/enabled: "true"
    k8s.io/cluster-autoscaler/node-template/label/pool: tagged
    k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage: 150Gi
- name: undiscovered
  instanceType: g6e.xlarge
  minSize: 0
  maxSize: 1
  labels: {pool: undiscovered}
  propagateASGTags: true
