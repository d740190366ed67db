// Package clusterapi holds the fields of Cluster API's and OpenShift's objects that the cluster autoscaler reads.
// A group's bounds, and the size of its nodes, are in its annotations.
package clusterapi

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// The groups of the two APIs, which are also the domains of their annotations.
const (
	Group          = "cluster.x-k8s.io"
	OpenShiftGroup = "machine.openshift.io"
)

// Labels are those of a template.
type Labels struct {
	Labels map[string]string `json:"labels,omitempty"`
}

// MachineDeployment is a node group of Cluster API.
type MachineDeployment struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec struct {
		Replicas    int    `json:"replicas,omitempty"`
		ClusterName string `json:"clusterName,omitempty"`
		Template    struct {
			Metadata Labels `json:"metadata,omitzero"`
		} `json:"template,omitzero"`
	} `json:"spec"`
}

// MachineSet is a node group of OpenShift.
type MachineSet struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec struct {
		Replicas int `json:"replicas,omitempty"`
		Template struct {
			Spec struct {
				// Metadata and Taints are those of the nodes.
				Metadata     Labels         `json:"metadata,omitzero"`
				Taints       []corev1.Taint `json:"taints,omitempty"`
				ProviderSpec struct {
					Value ProviderSpec `json:"value,omitzero"`
				} `json:"providerSpec,omitzero"`
			} `json:"spec,omitzero"`
		} `json:"template,omitzero"`
	} `json:"spec"`
}

// ProviderSpec names the machine type on AWS, Google Cloud or Azure.
type ProviderSpec struct {
	InstanceType string `json:"instanceType,omitempty"`
	MachineType  string `json:"machineType,omitempty"`
	VMSize       string `json:"vmSize,omitempty"`
}

// MachineAutoscaler lets OpenShift's autoscaler grow a MachineSet of its namespace.
type MachineAutoscaler struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec struct {
		MaxReplicas    int `json:"maxReplicas"`
		ScaleTargetRef struct {
			Name string `json:"name"`
		} `json:"scaleTargetRef"`
	} `json:"spec"`
}

// ClusterAutoscaler turns OpenShift's autoscaler on, and bounds the whole cluster.
type ClusterAutoscaler struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec struct {
		PodPriorityThreshold *int32 `json:"podPriorityThreshold,omitempty"`
		ResourceLimits       struct {
			MaxNodesTotal int `json:"maxNodesTotal,omitempty"`
			// Cores and Memory, in GiB, count all nodes. GPUs count those whose cluster-api/accelerator is the Type.
			Cores  *Range  `json:"cores,omitempty"`
			Memory *Range  `json:"memory,omitempty"`
			GPUs   []Range `json:"gpus,omitempty"`
		} `json:"resourceLimits,omitzero"`
	} `json:"spec"`
}

// Range bounds a resource.
type Range struct {
	Type string `json:"type,omitempty"`
	Max  int64  `json:"max"`
}
