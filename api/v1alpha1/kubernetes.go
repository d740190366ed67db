package v1alpha1

import corev1 "k8s.io/api/core/v1"

// KubernetesSettings are settings of the API server that no object shows.
type KubernetesSettings struct {
	// ExtendedResourceToleration says whether that admission plugin is on.
	// Unset, it is taken as on where the nodes show GKE, EKS or AKS, and as off elsewhere.
	ExtendedResourceToleration *bool `json:"extendedResourceToleration,omitempty"`
	// PodNodeSelector says whether that admission plugin is on. Unset, it is known to be on only in AKS and OpenShift.
	PodNodeSelector *bool `json:"podNodeSelector,omitempty"`
	// PodTolerationRestriction says the same of that admission plugin.
	PodTolerationRestriction *bool `json:"podTolerationRestriction,omitempty"`
	// Webhooks state what the cluster's mutating webhooks do to the pods that they match.
	Webhooks []MutatingWebhook `json:"webhooks,omitempty"`
}

// MutatingWebhook is all that one webhook changes. With only a name, it is harmless.
type MutatingWebhook struct {
	// Name is the webhook's own within its configuration, as in webhooks[].name.
	Name string `json:"name"`
	// NodeSelector is merged into that of each pod, and wins over it.
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`
	// Tolerations are added to each pod.
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`
	// Sidecars are added to each pod.
	Sidecars []Sidecar `json:"sidecars,omitempty"`
	// MayChange names what it changes in other ways. Nothing that rests on such a part is a proof.
	MayChange []PodChange `json:"mayChange,omitempty"`
}

// Sidecar is a container that a webhook adds.
type Sidecar struct {
	Name     string              `json:"name"`
	Requests corev1.ResourceList `json:"requests,omitempty"`
	Limits   corev1.ResourceList `json:"limits,omitempty"`
	// Capabilities are those that it adds. Otherwise it is taken to pass every Pod Security level.
	Capabilities []corev1.Capability `json:"capabilities,omitempty"`
}

// PodChange is a part of a pod.
// +kubebuilder:validation:Enum=tolerations;nodeSelection;resources;schedulerName;securityContext;volumes
type PodChange string

// The parts of a pod on which a verdict can rest.
const (
	ChangesTolerations     PodChange = "tolerations"
	ChangesNodeSelection   PodChange = "nodeSelection"
	ChangesResources       PodChange = "resources"
	ChangesSchedulerName   PodChange = "schedulerName"
	ChangesSecurityContext PodChange = "securityContext"
	ChangesVolumes         PodChange = "volumes"
)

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
