// Package karpenter holds the fields of Karpenter's objects that say which nodes it may add.
package karpenter

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// PoolLabel is on every node that Karpenter made, and names its NodePool.
const PoolLabel = "karpenter.sh/nodepool"

// NodePool bounds the nodes that Karpenter may add.
type NodePool struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec NodePoolSpec `json:"spec"`
}

// NodePoolSpec is the nodes' template and how many there may be.
type NodePoolSpec struct {
	Template NodeTemplate `json:"template"`
	// Limits bound the summed capacity of the pool's nodes, and under "nodes" their number.
	Limits corev1.ResourceList `json:"limits,omitempty"`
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
		Requirements []corev1.NodeSelectorRequirement `json:"requirements,omitempty"`
		// Taints stay. A template's startupTaints go by themselves, so they are not read.
		Taints []corev1.Taint `json:"taints,omitempty"`
	} `json:"spec"`
}

// NodeClaim is Karpenter's record of one node. Only that there is one matters.
type NodeClaim struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
}
