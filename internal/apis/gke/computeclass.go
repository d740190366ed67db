package gke

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ComputeClass lists the machines for the pods that select it, the preferred first.
// These are the fields of GoogleCloudPlatform/compute-class-api at 8067eae that say what a node is like.
type ComputeClass struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec struct {
		Priorities           []Priority `json:"priorities,omitempty"`
		NodePoolAutoCreation Switch     `json:"nodePoolAutoCreation,omitzero"`
		Autopilot            Switch     `json:"autopilot,omitzero"`
		WhenUnsatisfiable    string     `json:"whenUnsatisfiable,omitempty"`
		NodePoolConfig       struct {
			NodeLabels map[string]string `json:"nodeLabels,omitempty"`
			Taints     []corev1.Taint    `json:"taints,omitempty"`
		} `json:"nodePoolConfig,omitzero"`
		PriorityDefaults struct {
			Location Location `json:"location,omitzero"`
		} `json:"priorityDefaults,omitzero"`
	} `json:"spec"`
}

// ScalesUpAnyway reports whether a pod that no priority suits gets a node as if it had no class.
func (c *ComputeClass) ScalesUpAnyway() bool { return c.Spec.WhenUnsatisfiable == "ScaleUpAnyway" }

// Switch turns a feature on.
type Switch struct {
	Enabled bool `json:"enabled,omitempty"`
}

// Location narrows the zones of new nodes.
type Location struct {
	Zones []string `json:"zones,omitempty"`
}

// Priority is one choice of machines, or of pools that exist.
type Priority struct {
	Hardware `json:",inline"`

	Nodepools  []string          `json:"nodepools,omitempty"`
	Spot       *bool             `json:"spot,omitempty"`
	FlexStart  Switch            `json:"flexStart,omitzero"`
	Location   Location          `json:"location,omitzero"`
	NodeLabels map[string]string `json:"nodeLabels,omitempty"`
	Taints     []corev1.Taint    `json:"taints,omitempty"`
}

// Hardware narrows the machine types. What it leaves out, GKE picks.
type Hardware struct {
	MachineType   string   `json:"machineType,omitempty"`
	MachineFamily string   `json:"machineFamily,omitempty"`
	PodFamily     string   `json:"podFamily,omitempty"`
	MinCores      int64    `json:"minCores,omitempty"`
	MinMemoryGB   int64    `json:"minMemoryGb,omitempty"`
	GPU           GPUs     `json:"gpu,omitzero"`
	TPU           TPUChips `json:"tpu,omitzero"`
	Storage       struct {
		BootDiskSize  int64 `json:"bootDiskSize,omitempty"`
		LocalSSDCount int64 `json:"localSSDCount,omitempty"`
	} `json:"storage,omitzero"`
}

// GPUs are those of one node.
type GPUs struct {
	Type    string `json:"type,omitempty"`
	Count   int64  `json:"count,omitempty"`
	Sharing struct {
		MaxClients    int64  `json:"maxSharedClientsPerGPU,omitempty"`
		PartitionSize string `json:"gpuPartitionSize,omitempty"`
	} `json:"gpuSharing,omitzero"`
}

// TPUChips are those of one node, and the slice that it is part of.
type TPUChips struct {
	Type     string `json:"type,omitempty"`
	Count    int64  `json:"count,omitempty"`
	Topology string `json:"topology,omitempty"`
}

// The compute classes that Autopilot has without an object.
const (
	AcceleratorClass = "Accelerator"
	BalancedClass    = "Balanced"
	PerformanceClass = "Performance"
	ScaleOutClass    = "Scale-Out"
)

// IsPredefinedClass reports whether a name is one of those.
func IsPredefinedClass(name string) bool {
	return name == AcceleratorClass || name == BalancedClass || name == PerformanceClass || name == ScaleOutClass
}

// DefaultClass is the ComputeClass of the pods that select none, where the cluster has that setting on.
const DefaultClass = "default"

// WorkloadAllowlist exempts some pods from Autopilot's limits on privileges. Which ones is not read.
type WorkloadAllowlist struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
}
