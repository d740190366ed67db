// Package gke has the node labels and the ComputeClass of Google Kubernetes Engine.
package gke

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// The labels of GKE's nodes. Some are also the keys of taints.
const (
	AcceleratorLabel  = "cloud.google.com/gke-accelerator"
	CountLabel        = "cloud.google.com/gke-accelerator-count"
	PartitionLabel    = "cloud.google.com/gke-gpu-partition-size"
	SharingLabel      = "cloud.google.com/gke-gpu-sharing-strategy"
	SharedByLabel     = "cloud.google.com/gke-max-shared-clients-per-gpu"
	TPULabel          = "cloud.google.com/gke-tpu-accelerator"
	TopologyLabel     = "cloud.google.com/gke-tpu-topology"
	FamilyLabel       = "cloud.google.com/machine-family"
	ComputeClassLabel = "cloud.google.com/compute-class"
	PoolLabel         = "cloud.google.com/gke-nodepool"
	SpotLabel         = "cloud.google.com/gke-spot"
	PreemptibleLabel  = "cloud.google.com/gke-preemptible"
	ProvisioningLabel = "cloud.google.com/gke-provisioning"
	FlexStartLabel    = "cloud.google.com/gke-flex-start"
	QueuedLabel       = "cloud.google.com/gke-queued"
	LocalSSDLabel     = "cloud.google.com/gke-ephemeral-storage-local-ssd"
	BootDiskSizeLabel = "cloud.google.com/gke-boot-disk-size"
	ManagedNodeLabel  = "cloud.google.com/autopilot-managed-node"
)

// HostPortsAnnotation has Autopilot pick a pod's host ports.
const HostPortsAnnotation = "autopilot.gke.io/host-port-assignment"

// Schedulers are the further profiles of GKE's kube-scheduler. Autopilot gives its pods the first.
var Schedulers = []string{"gke.io/optimize-utilization-scheduler", "gke.io/default-scheduler"}

// The resources of GPUs and of TPU chips, which are also the keys of their nodes' taints.
const (
	GPU corev1.ResourceName = "nvidia.com/gpu"
	TPU corev1.ResourceName = "google.com/tpu"
)

// TPUOfFamily has the value of TPULabel for each machine family with TPUs.
var TPUOfFamily = map[string]string{
	"ct3": "tpu-v3-device", "ct3p": "tpu-v3-slice", "ct4l": "tpu-v4-lite-device", "ct4p": "tpu-v4-podslice",
	"ct5l": "tpu-v5-lite-device", "ct5lp": "tpu-v5-lite-podslice", "ct5p": "tpu-v5p-slice", "ct6e": "tpu-v6e-slice",
	"tpu7": "tpu7", "tpu7x": "tpu7x",
}

// IsSystemLabel reports whether a label is GKE's or Kubernetes' own, so that a pod cannot make one up.
// Mirrors IsSystemLabel of GKE's autoscaler (7d25050), pkg/cloudprovider/gke/labels.
func IsSystemLabel(key string) bool {
	domain, _, qualified := strings.Cut(key, "/")
	domains := []string{"cloud.google.com", "kubernetes.io", "gke.io", "k8s.io", "gke.networks.io"}
	return qualified && slices.ContainsFunc(domains, func(system string) bool { return strings.HasSuffix(domain, system) })
}
