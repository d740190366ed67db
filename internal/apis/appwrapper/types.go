// Package appwrapper has the fields of workload.codeflare.dev/v1beta2 that decide pods, as of AppWrapper 1.2.
package appwrapper

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// Controller is the managedBy of an AppWrapper that runs in its own cluster.
const Controller = "workload.codeflare.dev/appwrapper-controller"

// AppWrapper is several objects that are queued as one.
type AppWrapper struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec struct {
		Components []Component `json:"components,omitzero"`
		Suspend    *bool       `json:"suspend,omitzero"`
		ManagedBy  *string     `json:"managedBy,omitzero"`
	} `json:"spec,omitzero"`
	Status runtime.RawExtension `json:"status,omitzero"`
}

// Component is one whole object.
type Component struct {
	PodSets  []PodSet             `json:"podSets,omitzero"`
	Template runtime.RawExtension `json:"template,omitzero"`
}

// PodSet says where a component has pods. Its path begins with "template", which is the object.
type PodSet struct {
	Path     string `json:"path,omitzero"`
	Replicas *int32 `json:"replicas,omitzero"`
}
