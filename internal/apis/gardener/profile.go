package gardener

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ProfileReference names a CloudProfile or a NamespacedCloudProfile.
type ProfileReference struct {
	Kind string `json:"kind,omitempty"`
	Name string `json:"name,omitempty"`
}

// CloudProfile lists what Shoots may order.
type CloudProfile struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec ProfileSpec `json:"spec"`
}

// NamespacedCloudProfile adds to a CloudProfile for one project.
type NamespacedCloudProfile struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec struct {
		ProfileSpec `json:",inline"`

		Parent ProfileReference `json:"parent"`
	} `json:"spec"`
	Status struct {
		// CloudProfileSpec is the parent with the additions, once Gardener has merged them.
		CloudProfileSpec ProfileSpec `json:"cloudProfileSpec,omitzero"`
	} `json:"status,omitzero"`
}

// ProfileSpec is the machines and images on offer.
type ProfileSpec struct {
	MachineTypes   []MachineType                  `json:"machineTypes,omitempty"`
	ProviderConfig *Extension[CloudProfileConfig] `json:"providerConfig,omitempty"`
}

// MachineType is a size of machine.
type MachineType struct {
	Name         string            `json:"name"`
	CPU          resource.Quantity `json:"cpu"`
	GPU          resource.Quantity `json:"gpu"`
	Memory       resource.Quantity `json:"memory"`
	Architecture string            `json:"architecture,omitempty"`
	Capabilities Capabilities      `json:"capabilities,omitzero"`
}

// Capabilities are the newer way to tell which images suit which machines.
type Capabilities struct {
	Architecture []string `json:"architecture,omitempty"`
}

// Capacity returns the size as a node template writes it.
func (m *MachineType) Capacity() corev1.ResourceList {
	return corev1.ResourceList{corev1.ResourceCPU: m.CPU, ResourceGPU: m.GPU, corev1.ResourceMemory: m.Memory}
}

// Arch returns the architecture, in whichever way it is given, or "".
func (m *MachineType) Arch() string {
	if m.Architecture == "" && len(m.Capabilities.Architecture) > 0 {
		return m.Capabilities.Architecture[0]
	}
	return m.Architecture
}
