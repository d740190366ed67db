// Package provisioning has the fields that are read of the cluster autoscaler's ProvisioningRequest, and of the
// settings by which Kueue makes one.
package provisioning

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The provisioning classes.
const (
	// CheckCapacity books room on the nodes that exist.
	CheckCapacity = "check-capacity.autoscaling.x-k8s.io"
	// AtomicScaleUp adds all the nodes that are missing, or none.
	AtomicScaleUp = "best-effort-atomic-scale-up.autoscaling.x-k8s.io"
	// Queued has GKE wait for stock, and then start new nodes for all pods.
	Queued = "queued-provisioning.gke.io"
)

// The annotations by which a pod takes the nodes of a request. The second is the older one.
const (
	ConsumeAnnotation    = "autoscaling.x-k8s.io/consume-provisioning-request"
	OldConsumeAnnotation = "cluster-autoscaler.kubernetes.io/consume-provisioning-request"
)

// ConsumedBy returns the name of the request that a pod's annotations name, or "".
func ConsumedBy(annotations map[string]string) string {
	return cmp.Or(annotations[ConsumeAnnotation], annotations[OldConsumeAnnotation])
}

// Request is a ProvisioningRequest of autoscaling.x-k8s.io.
type Request struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec struct {
		ProvisioningClassName string `json:"provisioningClassName,omitempty"`
	} `json:"spec"`
	Status struct {
		Conditions []Condition `json:"conditions,omitempty"`
	} `json:"status,omitzero"`
}

// Condition leaves out the message, which quotes the cloud.
type Condition struct {
	Type   string                 `json:"type,omitempty"`
	Status metav1.ConditionStatus `json:"status,omitempty"`
	Reason string                 `json:"reason,omitempty"`
}

// The conditions that end a request's wait.
const (
	Failed          = "Failed"
	CapacityRevoked = "CapacityRevoked"
	BookingExpired  = "BookingExpired"
	Provisioned     = "Provisioned"
)

// Outcome returns the one of those that outranks the others. While the request waits, it has no Type,
// and may have a Reason.
func (r *Request) Outcome() (outcome Condition) {
	for _, name := range []string{Failed, CapacityRevoked, BookingExpired, Provisioned} {
		for _, condition := range r.Status.Conditions {
			if condition.Type == name && condition.Status == metav1.ConditionTrue {
				return condition
			} else if condition.Type == Provisioned {
				outcome.Reason = condition.Reason
			}
		}
	}
	return outcome
}

// Describe says how the request stands: "ProvisioningRequest train has failed (QuotaExceeded)".
func (r *Request) Describe() string {
	outcome := r.Outcome()
	text := "ProvisioningRequest " + r.Name + " " + map[string]string{
		"": "is not provisioned yet", Provisioned: "is provisioned", Failed: "has failed",
		CapacityRevoked: "has lost its nodes", BookingExpired: "no longer has its nodes booked",
	}[outcome.Type]
	if outcome.Reason != "" && outcome.Reason != outcome.Type {
		text += " (" + outcome.Reason + ")"
	}
	return text
}

// Config is Kueue's ProvisioningRequestConfig.
type Config struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec struct {
		ProvisioningClassName string `json:"provisioningClassName,omitempty"`
		// ManagedResources, unless empty, leave the pod sets that name none of them out of the request.
		ManagedResources  []corev1.ResourceName `json:"managedResources,omitempty"`
		PodSetMergePolicy string                `json:"podSetMergePolicy,omitempty"`
	} `json:"spec"`
}
