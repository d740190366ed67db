// Package armada has the types of the file that "armadactl submit" reads, as of Armada v0.22.
package armada

import (
	"errors"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// SubmitFile is a whole file. It has no apiVersion and no kind.
type SubmitFile struct {
	Queue    string    `json:"queue,omitempty"`
	JobSetID string    `json:"jobSetId,omitempty"`
	Jobs     []Request `json:"jobs,omitempty"`
}

// Job is one job of a file, as an object of its own. Paths in findings start at the file's root: "jobs[0].podSpec".
type Job struct {
	// ObjectMeta has the job's namespace, labels and annotations. Its name is ours, for reports: "jobs[0]".
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Queue    string `json:"queue,omitempty"`
	JobSetID string `json:"jobSetId,omitempty"`
	// Request is the job as written: All[Index]. It is empty in the one object of a file without jobs.
	Request Request `json:"request"`
	Index   int     `json:"index"`
	// All are the jobs of the file, for gangs. They are shared: do not change them.
	All []Request `json:"-"`
	// Gang is nil for a job that starts alone.
	Gang *Gang `json:"-"`
}

// Request is one entry of a file's jobs.
type Request struct {
	Priority           float64           `json:"priority,omitempty"`
	Namespace          string            `json:"namespace,omitempty"`
	ClientID           string            `json:"clientId,omitempty"`
	Labels             map[string]string `json:"labels,omitempty"`
	Annotations        map[string]string `json:"annotations,omitempty"`
	RequiredNodeLabels map[string]string `json:"requiredNodeLabels,omitempty"`
	PodSpec            *corev1.PodSpec   `json:"podSpec,omitempty"`
	PodSpecs           []corev1.PodSpec  `json:"podSpecs,omitempty"`
	Ingress            []Ingress         `json:"ingress,omitempty"`
	Services           []Service         `json:"services,omitempty"`
	Scheduler          string            `json:"scheduler,omitempty"`
	ExternalJobURI     string            `json:"externalJobUri,omitempty"`
}

// Ingress asks for an Ingress to some of the pod's ports.
type Ingress struct {
	Type         IngressType       `json:"type,omitempty"`
	Ports        []uint32          `json:"ports,omitempty"`
	Annotations  map[string]string `json:"annotations,omitempty"`
	TLSEnabled   bool              `json:"tlsEnabled,omitempty"`
	CertName     string            `json:"certName,omitempty"`
	UseClusterIP bool              `json:"useClusterIP,omitempty"`
}

// IngressType has one value.
type IngressType int32

// UnmarshalJSON takes the type's name or number.
func (*IngressType) UnmarshalJSON(data []byte) error {
	switch string(data) {
	case `"Ingress"`, "0", "null":
		return nil
	}
	return errors.New("must be Ingress or 0")
}

// Service asks for a Service for some of the pod's ports.
type Service struct {
	Type  ServiceType `json:"type,omitempty"`
	Ports []uint32    `json:"ports,omitempty"`
	Name  string      `json:"name,omitempty"`
}

// ServiceType says how a Service is reached.
type ServiceType int32

// The types of Service.
const (
	NodePort ServiceType = iota
	Headless
)

// UnmarshalJSON takes the type's name or number.
func (t *ServiceType) UnmarshalJSON(data []byte) error {
	switch string(data) {
	case `"NodePort"`, "0", "null":
		*t = NodePort
	case `"Headless"`, "1":
		*t = Headless
	default:
		return errors.New("must be NodePort or Headless")
	}
	return nil
}
