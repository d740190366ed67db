package v1alpha1

import corev1 "k8s.io/api/core/v1"

// KubernetesSettings are settings of the API server that no object shows.
type KubernetesSettings struct {
	// ExtendedResourceToleration says whether that admission plugin is on.
	// Unset, it is taken as on where the nodes show GKE or EKS, and as off elsewhere.
	ExtendedResourceToleration *bool `json:"extendedResourceToleration,omitempty"`
}

// Pool is a group of identical nodes that an autoscaler can grow.
type Pool struct {
	Name string `json:"name"`
	// Maximum is the maximum size of the pool, including the nodes that exist.
	Maximum int32 `json:"maximum"`
	// Allocatable is what one node offers to pods. "pods" is 110 unless given.
	Allocatable corev1.ResourceList `json:"allocatable"`
	// Labels are those of a new node. A node that has them all counts as a member.
	Labels map[string]string `json:"labels,omitempty"`
	Taints []corev1.Taint    `json:"taints,omitempty"`
}
