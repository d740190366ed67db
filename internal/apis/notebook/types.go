// Package notebook has the fields of Kubeflow's Notebook, which are the same in each version, as of 1.11.
package notebook

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// StoppedAnnotation scales a Notebook to no pod, whatever its value.
const StoppedAnnotation = "kubeflow-resource-stopped"

// Notebook is a StatefulSet of one pod.
type Notebook struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	Spec struct {
		Template struct {
			Spec corev1.PodSpec `json:"spec,omitzero"`
		} `json:"template,omitzero"`
	} `json:"spec,omitzero"`
	Status runtime.RawExtension `json:"status,omitzero"`
}
