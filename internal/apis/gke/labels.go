// Package gke has the node labels and the ComputeClass of Google Kubernetes Engine.
package gke

import corev1 "k8s.io/api/core/v1"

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
)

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
