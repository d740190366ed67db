// Package karpenter holds the fields of Karpenter's objects that say which nodes it may add.
package karpenter

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Labels of every node that Karpenter made.
const (
	PoolLabel         = "karpenter.sh/nodepool"
	CapacityTypeLabel = "karpenter.sh/capacity-type"
)

// NodePool bounds the nodes that Karpenter may add.
type NodePool struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   NodePoolSpec `json:"spec"`
	Status struct {
		// Resources sums the capacity of its nodes, those that are still starting too.
		Resources  corev1.ResourceList `json:"resources,omitempty"`
		Conditions Conditions          `json:"conditions,omitempty"`
	} `json:"status,omitzero"`
}

// NodePoolSpec is the nodes' template and how many there may be.
type NodePoolSpec struct {
	Template NodeTemplate `json:"template"`
	// Limits bound the summed capacity of the pool's nodes, and under "nodes" their number.
	Limits corev1.ResourceList `json:"limits,omitempty"`
	// Weight puts the pool before those with a lower one.
	Weight int32 `json:"weight,omitempty"`
	// Replicas makes the pool one of a fixed size.
	Replicas *int64 `json:"replicas,omitempty"`
	// Disruption says whether pods are evicted to empty a node. Left out, they are.
	Disruption struct {
		ConsolidationPolicy string `json:"consolidationPolicy,omitempty"`
		ConsolidateAfter    string `json:"consolidateAfter,omitempty"`
	} `json:"disruption,omitzero"`
}

// NodeTemplate is what all nodes of a pool have in common.
type NodeTemplate struct {
	Metadata struct {
		Labels map[string]string `json:"labels,omitempty"`
	} `json:"metadata,omitzero"`
	Spec struct {
		NodeClassRef NodeClassRef  `json:"nodeClassRef,omitzero"`
		Requirements []Requirement `json:"requirements,omitempty"`
		// Taints stay. A template's startupTaints go by themselves, so they are not read.
		Taints []corev1.Taint `json:"taints,omitempty"`
		// Kubelet is here in v1beta1, and in the node class from v1 on.
		Kubelet *Kubelet `json:"kubelet,omitempty"`
	} `json:"spec"`
}

// NodeClassRef names the provider's settings for a pool's nodes.
type NodeClassRef struct {
	Group string `json:"group,omitempty"`
	Kind  string `json:"kind,omitempty"`
	Name  string `json:"name,omitempty"`
}

// Requirement is a pool's condition on a label.
type Requirement struct {
	corev1.NodeSelectorRequirement `json:",inline"`

	// MinValues is how many values the instance types that suit a pod must have among them.
	MinValues int `json:"minValues,omitempty"`
}

// Condition leaves out the message, which can quote the cloud's answers.
type Condition struct {
	Type   string                 `json:"type"`
	Status metav1.ConditionStatus `json:"status"`
	Reason string                 `json:"reason,omitempty"`
}

// Conditions are those of one object.
type Conditions []Condition

// Ready returns the condition of that type. Its Status is "" where there is none.
func (all Conditions) Ready() Condition {
	for _, condition := range all {
		if condition.Type == "Ready" {
			return condition
		}
	}
	return Condition{}
}

// NodeClaim is Karpenter's record of one node. Only that there is one matters.
type NodeClaim struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
}

// NodeOverlay tells Karpenter of extended resources that some instance types have.
type NodeOverlay struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec struct {
		Requirements []corev1.NodeSelectorRequirement `json:"requirements,omitempty"`
		Capacity     corev1.ResourceList              `json:"capacity,omitempty"`
		Weight       int32                            `json:"weight,omitempty"`
	} `json:"spec"`
	Status struct {
		Conditions Conditions `json:"conditions,omitempty"`
	} `json:"status,omitzero"`
}
