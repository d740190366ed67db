package v1alpha1

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kjson "sigs.k8s.io/json"
)

// ArmadaSettings are parts of Armada's configuration, under the names that they have there.
// As in Armada, what is unset keeps its shipped value, a map adds to the shipped one, and a list replaces it.
type ArmadaSettings struct {
	// Submission is the block of that name in the server's configuration. The profile "batch" reads it too.
	Submission ArmadaSubmission `json:"submission,omitzero"`
	// Scheduling is a part of the block of that name in the scheduler's configuration.
	Scheduling ArmadaScheduling `json:"scheduling,omitzero"`
	// TrackedNodeLabels are the node labels that the executor reports to the scheduler.
	TrackedNodeLabels []string `json:"trackedNodeLabels,omitempty"`
}

// ArmadaSubmission is what the server demands of a job, and what it adds.
type ArmadaSubmission struct {
	// MaxPodSpecSizeBytes bounds the pod spec as protobuf.
	MaxPodSpecSizeBytes *int64 `json:"maxPodSpecSizeBytes,omitempty"`
	// MinJobResources is the minimum that a container may request of each resource that it names.
	MinJobResources           corev1.ResourceList `json:"minJobResources,omitempty"`
	MinTerminationGracePeriod *metav1.Duration    `json:"minTerminationGracePeriod,omitempty"`
	MaxTerminationGracePeriod *metav1.Duration    `json:"maxTerminationGracePeriod,omitempty"`
	// AllowedPriorityClassNames has true for each class that a pod may name.
	AllowedPriorityClassNames map[string]bool `json:"allowedPriorityClassNames,omitempty"`
	// PreemptionEnabled, when false, refuses every pod that names a priority class, as older servers did.
	PreemptionEnabled *bool `json:"preemptionEnabled,omitempty"`
	// MaxOversubscriptionByResourceRequest is the greatest ratio of limit to request, by resource. Unset, it is 1.
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:validation:Type=object
	// +kubebuilder:pruning:PreserveUnknownFields
	MaxOversubscriptionByResourceRequest     map[corev1.ResourceName]float64 `json:"maxOversubscriptionByResourceRequest,omitempty"`
	AssertInitContainersRequestFractionalCPU *bool                           `json:"assertInitContainersRequestFractionalCpu,omitempty"`
	RestrictedTolerationKeys                 []string                        `json:"restrictedTolerationKeys,omitempty"`

	DefaultPriorityClassName *string `json:"defaultPriorityClassName,omitempty"`
	// DefaultJobLimits become the request and the limit of a container that names neither.
	DefaultJobLimits                     corev1.ResourceList `json:"defaultJobLimits,omitempty"`
	DefaultJobTolerations                []corev1.Toleration `json:"defaultJobTolerations,omitzero"`
	DefaultJobTolerationsByPriorityClass TolerationsByName   `json:"defaultJobTolerationsByPriorityClass,omitempty"`
	// +kubebuilder:validation:Schemaless
	// +kubebuilder:pruning:PreserveUnknownFields
	DefaultJobTolerationsByResourceRequest TolerationsByResource      `json:"defaultJobTolerationsByResourceRequest,omitempty"`
	DefaultGangNodeUniformityLabel         string                     `json:"defaultGangNodeUniformityLabel,omitempty"`
	DefaultActiveDeadline                  *metav1.Duration           `json:"defaultActiveDeadline,omitempty"`
	DefaultActiveDeadlineByResourceRequest map[string]metav1.Duration `json:"defaultActiveDeadlineByResourceRequest,omitempty"`
	// AddGangIDLabel copies a job's gang id to a label, where it must be a valid label value.
	AddGangIDLabel bool `json:"addGangIdLabel,omitempty"`
	// AllowCustomServiceNames decides no verdict. It is here so that the whole block can be pasted.
	AllowCustomServiceNames bool `json:"allowCustomServiceNames,omitempty"`
}

// TolerationsByName gives tolerations for each name.
type TolerationsByName map[string][]corev1.Toleration

// TolerationsByResource is a map, which may be written as a list of maps, as Armada's shipped configuration has it.
type TolerationsByResource map[string][]corev1.Toleration

// UnmarshalJSON reads both forms.
func (t *TolerationsByResource) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("[")) {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	var parts []map[corev1.ResourceName]json.RawMessage
	if json.Unmarshal(data, &parts) != nil {
		return errors.New("it must be a map from resources to lists of tolerations")
	}
	*t = TolerationsByResource{}
	for _, part := range parts {
		for _, name := range slices.Sorted(maps.Keys(part)) {
			tolerations, err := decodeTolerations(string(name), part[name])
			if err != nil {
				return err
			}
			(*t)[string(name)] = tolerations
		}
	}
	return nil
}

// decodeTolerations is as strict as the API server. Its error names the wrong field, or else the resource.
func decodeTolerations(resourceName string, data []byte) ([]corev1.Toleration, error) {
	var tolerations []corev1.Toleration
	strictErrs, err := kjson.UnmarshalStrict(data, &tolerations)
	if err == nil && len(strictErrs) == 0 {
		return tolerations, nil
	}
	var field string
	if wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field = wrongType.Field
	} else if unknown, ok := errors.AsType[kjson.FieldError](errors.Join(strictErrs...)); ok {
		_, field, _ = strings.Cut(unknown.FieldPath(), ".") // The path starts with the toleration's index.
	}
	return nil, fmt.Errorf("%q does not fit a map from resources to lists of tolerations", cmp.Or(field, resourceName))
}

// ArmadaScheduling is what the scheduler can place.
type ArmadaScheduling struct {
	// MaximumSchedulingBurst and MaximumPerQueueSchedulingBurst bound the size of a gang.
	MaximumSchedulingBurst         *int32 `json:"maximumSchedulingBurst,omitempty"`
	MaximumPerQueueSchedulingBurst *int32 `json:"maximumPerQueueSchedulingBurst,omitempty"`
	// SupportedResourceTypes are the resources that a job may ask for.
	SupportedResourceTypes []ArmadaResourceType `json:"supportedResourceTypes,omitempty"`
	// IndexedNodeLabels are the labels by which a gang's nodes can be kept uniform.
	IndexedNodeLabels []string `json:"indexedNodeLabels,omitempty"`
	// PriorityClassNameOverride is the PriorityClass that every pod gets in Kubernetes. With "", pods keep their own.
	PriorityClassNameOverride *string `json:"priorityClassNameOverride,omitempty"`
}

// ArmadaResourceType is a resource that the scheduler counts.
type ArmadaResourceType struct {
	Name corev1.ResourceName `json:"name"`
	// Resolution decides no verdict. It is here so that the whole list can be pasted.
	Resolution *resource.Quantity `json:"resolution,omitempty"`
}
