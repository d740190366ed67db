package cluster

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/willrun/willrun/internal/diag"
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
func NewTemplate(
	name string,
	nodeLabels map[string]string,
	taints []corev1.Taint,
	allocatable corev1.ResourceList,
) *Node {
	return NewNode(&corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: nodeLabels},
		Spec:       corev1.NodeSpec{Taints: taints},
		Status:     corev1.NodeStatus{Capacity: allocatable},
	})
}

// TemplateLike describes a node of the same size as one that exists.
func TemplateLike(sample *Node, name string, nodeLabels map[string]string, taints []corev1.Taint) *Node {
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
	// Assumptions are the signs of autoscalers whose pools are not known.
	Assumptions []diag.Assumption
}

// MayAddNodes reports whether there is any sign of an autoscaler.
func (g Growth) MayAddNodes() bool { return len(g.Pools) > 0 || len(g.Assumptions) > 0 }

// AutoscalerStatus is the ConfigMap by which a cluster autoscaler shows itself, in the namespace that it runs in.
const AutoscalerStatus = "cluster-autoscaler-status"
