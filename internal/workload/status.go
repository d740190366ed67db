package workload

import (
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/internal/kinds"
)

// Status is what the status of any workload kind says about its end. It has no free text.
type Status struct {
	Conditions []Condition `json:"conditions,omitempty"`
	// Phase is a Pod's, JobStatus a RayJob's, and State a Volcano Job's.
	Phase     string `json:"phase,omitempty"`
	JobStatus string `json:"jobStatus,omitempty"`
	State     struct {
		Phase string `json:"phase,omitempty"`
	} `json:"state,omitzero"`
}

// Condition is a condition without its message.
type Condition struct {
	Type   string                 `json:"type"`
	Status metav1.ConditionStatus `json:"status"`
	Reason string                 `json:"reason,omitempty"`
}

// StatusOf reads an object's status, whether its type has fields for it or holds it as JSON.
func StatusOf(object kinds.Object) (status Status) {
	if field := reflect.ValueOf(object).Elem().FieldByName("Status"); field.IsValid() {
		if data, err := json.Marshal(field.Interface()); err == nil {
			// An operator may give one of these names another shape. What came before it still counts.
			_ = json.Unmarshal(data, &status)
		}
	}
	return status
}

// End returns the word by which the status says that the work has ended, such as "Complete" or "Failed", or else "".
func (s Status) End() string {
	words := []string{s.Phase, s.JobStatus, s.State.Phase}
	for _, condition := range s.Conditions {
		if condition.Status == metav1.ConditionTrue {
			words = append(words, condition.Type)
		}
	}
	for _, word := range words {
		if slices.Contains(endings, word) {
			return word
		}
	}
	return ""
}

var endings = []string{
	"Complete", "Completed", "Succeeded", "SUCCEEDED", "Failed", "FAILED", "STOPPED", "Finished", "Aborted", "Terminated",
}
