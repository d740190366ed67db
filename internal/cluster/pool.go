package cluster

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/api/v1alpha1"
)

// Pool is a group of nodes that an autoscaler can grow. What it leaves open is no proof either way.
type Pool struct {
	// Name is how messages call it: "Gardener pool gpu".
	Name string
	// Template is a new node, as far as it is known.
	Template *Node
	// MaxNewNodes is how many nodes can still be added.
	MaxNewNodes int
	// Unsized is set when the size of a new node is not known.
	Unsized bool
	// Ceiling is, for the resources that it names, the most that a new node can have where Template does not say.
	Ceiling Amounts
	// Limits, where set, bound the sum of the resources of all the pool's nodes.
	Limits Amounts
	// Caveat, where set, tells the author why Template lacks labels or resources that a running node would have.
	Caveat string
	// Choices are labels that Template lacks, with the values from which the autoscaler picks one to suit the pod.
	Choices map[string][]string
	// MayOffer, where set, reports whether a new node could have a resource that Template lacks.
	MayOffer func(corev1.ResourceName) bool
	// MayHave, where set, reports whether a new node could meet a requirement on a label that Template lacks.
	MayHave func(corev1.NodeSelectorRequirement) bool
}

// IsUnspecified reports whether the pool does not say how much of a resource a new node has.
func (p *Pool) IsUnspecified(name corev1.ResourceName) bool {
	return p.Unsized || p.MayOffer != nil && p.Template.Allocatable.Of(name) == 0 && p.MayOffer(name)
}

// NewTemplate describes a node that does not exist yet.
func NewTemplate(name string, nodeLabels map[string]string, taints []corev1.Taint, allocatable corev1.ResourceList) *Node {
	return NewNode(&corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: nodeLabels},
		Spec:       corev1.NodeSpec{Taints: taints},
		Status:     corev1.NodeStatus{Capacity: allocatable},
	})
}

// templateLike describes a node of the same size as one that exists.
func templateLike(sample *Node, name string, nodeLabels map[string]string, taints []corev1.Taint) *Node {
	template := NewTemplate(name, nodeLabels, taints, nil)
	template.Allocatable = slices.Clone(sample.Allocatable)
	// A device that has failed in the sample works in a new node.
	for _, amount := range sample.Capacity {
		if failed := amount.Value - sample.Allocatable.Of(amount.Name); IsExtended(amount.Name) && failed > 0 {
			template.Allocatable = template.Allocatable.Add(Amount{amount.Name, failed})
		}
	}
	template.Capacity = template.Allocatable
	return template
}

// Growth is what autoscalers can add to a cluster.
type Growth struct {
	Pools []Pool
	// UnknownAutoscaler, when not empty, is the sign of an autoscaler whose pools are not known.
	UnknownAutoscaler string
}

// Growth gathers the pools that the policy declares and those that the cluster's objects describe.
func (v *View) Growth(policy *v1alpha1.PolicySpec) Growth {
	growth := Derived(v, observedGrowth)
	if policy.PoolsComplete {
		growth.UnknownAutoscaler = ""
	}
	growth.Pools = slices.Clip(growth.Pools)
	for _, pool := range policy.Pools {
		growth.Pools = append(growth.Pools, Pool{
			Name:        "pool " + pool.Name,
			Template:    NewTemplate(pool.Name, pool.Labels, pool.Taints, pool.Allocatable),
			MaxNewNodes: max(0, int(pool.Maximum)-len(v.Members(pool.Labels))),
			// A declared pool lists the labels that its owner thought of. Every node has these too.
			MayHave: func(r corev1.NodeSelectorRequirement) bool { return slices.Contains(kubeletLabels, r.Key) },
		})
	}
	return growth
}

var kubeletLabels = []string{
	corev1.LabelOSStable, corev1.LabelArchStable, corev1.LabelInstanceTypeStable, corev1.LabelTopologyZone, corev1.LabelTopologyRegion,
}

// AutoscalerStatus is the ConfigMap in kube-system by which a cluster autoscaler shows itself.
const AutoscalerStatus = "cluster-autoscaler-status"

func observedGrowth(v *View) Growth {
	byGardener, byKarpenter := gardenerGrowth(v), karpenterGrowth(v)
	growth := Growth{Pools: append(byGardener.Pools, byKarpenter.Pools...), UnknownAutoscaler: cmp.Or(byGardener.UnknownAutoscaler, byKarpenter.UnknownAutoscaler)}
	// Gardener runs the cluster autoscaler itself, and for its own pools alone.
	if growth.UnknownAutoscaler != "" || len(v.Domains(gardenerPoolLabel).Values) > 0 {
		return growth
	}
	_, status := v.ConfigMapsNamed(AutoscalerStatus)
	switch {
	case status == Present:
		growth.UnknownAutoscaler = "the ConfigMap kube-system/cluster-autoscaler-status shows a cluster autoscaler"
	case v.Provider != "" && (status == NotKnown || !karpenterKnown(v)):
		growth.UnknownAutoscaler = "the nodes show " + v.Provider + ", whose node pools may scale up"
	}
	return growth
}
