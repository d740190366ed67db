package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// WebhookSettings say what the validating webhook does with its findings.
type WebhookSettings struct {
	// Mode applies wherever no entry of Namespaces does. The default is Warn.
	Mode WebhookMode `json:"mode,omitempty"`
	// Namespaces gives chosen namespaces another mode. The first entry that matches decides.
	Namespaces []NamespaceMode `json:"namespaces,omitempty"`
	// Controllers are the user names of operators whose RBAC rights are too wide to tell them from deployment tools.
	Controllers []string `json:"controllers,omitempty"`
}

// WebhookMode says which errors the webhook denies.
// +kubebuilder:validation:Enum=Audit;Warn;DenyInvalid;DenyNever
type WebhookMode string

const (
	// WebhookAudit denies nothing and warns of nothing. Errors go to the audit log.
	WebhookAudit WebhookMode = "Audit"
	// WebhookWarn denies what the policy imposes, and warns of all else.
	WebhookWarn WebhookMode = "Warn"
	// WebhookDenyInvalid also denies what is invalid.
	WebhookDenyInvalid WebhookMode = "DenyInvalid"
	// WebhookDenyNever also denies what is invalid or would never start.
	WebhookDenyNever WebhookMode = "DenyNever"
)

// NamespaceMode chooses namespaces, by name or by label, and gives them a mode.
type NamespaceMode struct {
	Names    []string              `json:"names,omitempty"`
	Selector *metav1.LabelSelector `json:"selector,omitempty"`
	Mode     WebhookMode           `json:"mode"`
}

// AdmissionCheckSettings say how the Kueue admission check answers.
type AdmissionCheckSettings struct {
	// Observe answers Ready to every Workload, and reports what the answer would have been.
	Observe bool `json:"observe,omitempty"`
	// MaxWaitSeconds is how long a Workload is held while it waits for capacity. The default is 600.
	// +kubebuilder:validation:Minimum=0
	MaxWaitSeconds *int32 `json:"maxWaitSeconds,omitempty"`
	// MaxReservationSeconds is how long nodes are reserved for a gang or a large pod that was let through after that
	// wait. Later Workloads of its cohort are held that much longer, if they could land there. The default is 3600.
	// +kubebuilder:validation:Minimum=0
	MaxReservationSeconds *int32 `json:"maxReservationSeconds,omitempty"`
	// RetryAfterWait requeues a Workload after MaxWaitSeconds, up to MaxRetries times, before the check answers Ready.
	RetryAfterWait bool `json:"retryAfterWait,omitempty"`
	// MaxRetries caps how often in a row a Workload is requeued. The default is 3.
	// +kubebuilder:validation:Minimum=0
	MaxRetries *int32 `json:"maxRetries,omitempty"`
	// RetryDelaySeconds is the first delay before a Workload on the wrong flavor is requeued. It doubles each time.
	// The default is 15.
	// +kubebuilder:validation:Minimum=1
	RetryDelaySeconds *int32 `json:"retryDelaySeconds,omitempty"`
	// GraceSeconds is how long the verdict "never" must last before the Workload is rejected. The default is 120.
	// +kubebuilder:validation:Minimum=0
	GraceSeconds *int32 `json:"graceSeconds,omitempty"`
	// MaxRejections within RejectionWindowSeconds trip the circuit breaker, which stops rejections.
	// It counts each namespace and cause apart. The default is 20.
	// +kubebuilder:validation:Minimum=0
	MaxRejections *int32 `json:"maxRejections,omitempty"`
	// RejectionWindowSeconds is how far back the circuit breaker counts. The default is 300.
	// +kubebuilder:validation:Minimum=1
	RejectionWindowSeconds *int32 `json:"rejectionWindowSeconds,omitempty"`
}

// GPUHealthSettings say what the manager does about nodes with a GPU fault.
type GPUHealthSettings struct {
	// Steer lets the admission check add a selector for healthy nodes to the pods that it admits. The default is true.
	Steer *bool `json:"steer,omitempty"`
	// Taint keeps new pods off such nodes.
	Taint bool `json:"taint,omitempty"`
	// MaxTainted limits the nodes that carry the taint at once: a number, or a percentage of the GPU nodes, rounded up.
	// The default is 10%.
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:XValidation:rule="type(self) == int ? self >= 0 : self.matches('^(100|[1-9]?[0-9])%$')",message="must be a number of nodes, or a share such as 10%"
	// +kubebuilder:validation:MaxLength=4
	MaxTainted *intstr.IntOrString `json:"maxTainted,omitempty"`
}

// PolicyActive is the condition that says whether the manager follows a Policy's spec, and if not, why.
const PolicyActive = "Active"

// PolicyStatus is written by the manager.
type PolicyStatus struct {
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	// LastGood is the latest spec without a mistake. It stays in force while the spec has one, also across restarts.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	LastGood *PolicySpec `json:"lastGood,omitempty"`
}

// PolicyList is a list of policies.
// +kubebuilder:object:root=true
type PolicyList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Policy `json:"items"`
}
