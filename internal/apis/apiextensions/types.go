// Package apiextensions has light types for the two built-in kinds that extend the API.
// Upstream's would decode every schema of a cluster, where a check needs one or two.
package apiextensions

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// CustomResourceDefinition holds what is needed to check the objects that it defines.
type CustomResourceDefinition struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec DefinitionSpec `json:"spec"`
}

// DefinitionSpec names a kind and its versions.
type DefinitionSpec struct {
	Group string `json:"group"`
	Names Names  `json:"names"`
	// Scope is "Namespaced" or "Cluster".
	Scope    string    `json:"scope"`
	Versions []Version `json:"versions"`
}

// Names are the names of a custom kind.
type Names struct {
	Kind   string `json:"kind"`
	Plural string `json:"plural"`
}

// Version is one version of a custom kind.
type Version struct {
	Name         string        `json:"name"`
	Served       bool          `json:"served"`
	Storage      bool          `json:"storage"`
	Schema       *Schema       `json:"schema,omitempty"`
	Subresources *Subresources `json:"subresources,omitempty"`
}

// Schema stays text until an object needs it: a cluster has hundreds, and some have a megabyte.
type Schema struct {
	OpenAPIV3Schema json.RawMessage `json:"openAPIV3Schema,omitempty"`
}

// Subresources says which parts of an object are written apart from the rest.
type Subresources struct {
	Status *struct{} `json:"status,omitempty"`
}

// APIService is checked for its metadata alone.
type APIService struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
}
