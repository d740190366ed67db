package placement

import (
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/willrun/willrun/internal/cluster"
	"github.com/willrun/willrun/internal/diag"
)

// mostNewNodes bounds the nodes imagined for one pool. It is the largest cluster that Kubernetes supports.
const mostNewNodes = 5000

// growing returns the pools whose new nodes would let the request start, or none. New nodes are tried beside
// the cluster as it is, and, when the nodes that exist can never hold the request, beside its best case too.
func (p *problem) growing(growth cluster.Growth, alsoBest bool) []string {
	view, poolOf := p.grown(growth, 0)
	if len(poolOf) == 0 {
		return nil
	}
	b, fits := p.pack(terms{view: view})
	if fits != yes && alsoBest {
		b, fits = p.pack(terms{view: view, best: true, neighboursStay: p.needsNeighbours()})
		if fits == maybe {
			p.doubtIfNot = noPacking
		}
	}
	var names []string
	for _, spot := range b.spots {
		if added := int(spot.node) - len(p.Cluster.Nodes); fits == yes && added >= 0 && !slices.Contains(names, poolOf[added]) {
			names = append(names, poolOf[added])
		}
	}
	return names
}

// grown returns the cluster with the nodes that pools of known size could add, and the pool of each.
// A pool with room adds the least number even where the pods could not use them, and so does one of open size that is ruled out.
func (p *problem) grown(growth cluster.Growth, least int) (*cluster.View, []string) {
	var nodes []*cluster.Node
	var poolOf []string
	for _, pool := range growth.Pools {
		if pool.Unsized && (least == 0 || slices.ContainsFunc(p.shapes, func(s *shape) bool { return s.mightUse(&pool) })) {
			continue
		} else if pool.Unsized {
			pool.Template = p.largestNode(&pool)
		}
		pods := 0
		pool.Template = p.chosenTemplate(&pool)
		for _, s := range p.shapes {
			if s.selector.Matches(pool.Template) && s.suits(&pool) {
				pods += s.Count
			}
		}
		if min(pool.MaxNewNodes, pods) > mostNewNodes {
			p.doubtIfNot = pool.Name + " would have to add more than " + strconv.Itoa(mostNewNodes) + " nodes"
		}
		for range min(pool.MaxNewNodes, max(pods, least), mostNewNodes) {
			node, name := *pool.Template, "new node "+strconv.Itoa(len(nodes)+1)+" of "+pool.Name
			node.Object = &corev1.Node{ObjectMeta: metav1.ObjectMeta{
				Name: name, Labels: labels.Merge(node.Object.Labels, labels.Set{corev1.LabelHostname: name}),
			}}
			nodes, poolOf = append(nodes, &node), append(poolOf, pool.Name)
		}
	}
	if len(nodes) == 0 {
		return p.Cluster, nil
	}
	return p.Cluster.WithNodes(nodes), poolOf
}

// largestNode stands in for the nodes of an Unsized pool: it has what the pods ask for, as far as the pool's bounds allow.
func (p *problem) largestNode(pool *cluster.Pool) *cluster.Node {
	node := *pool.Template
	node.Allocatable = nil
	for _, s := range p.shapes {
		node.Allocatable = node.Allocatable.Add(s.requests...)
	}
	for _, bound := range slices.Concat(pool.Ceiling, pool.Limits) {
		node.Allocatable = node.Allocatable.Add(cluster.Amount{Name: bound.Name, Value: min(0, bound.Value-node.Allocatable.Of(bound.Name))})
	}
	node.Capacity = node.Allocatable
	return &node
}

// chosenTemplate returns a pool's template with the labels that its autoscaler would pick to suit the pods.
func (p *problem) chosenTemplate(pool *cluster.Pool) *cluster.Node {
	if len(pool.Choices) == 0 {
		return pool.Template
	}
	var asked []corev1.NodeSelectorRequirement
	for _, s := range p.shapes {
		asked = append(asked, s.labelRequirements()...)
		if affinity := cluster.RequiredNodeAffinity(&s.Pod.Spec); affinity != nil && len(affinity.NodeSelectorTerms) > 0 {
			asked = append(asked, affinity.NodeSelectorTerms[0].MatchExpressions...)
		}
	}
	template := *pool.Template
	template.Object = template.Object.DeepCopy()
	for key, values := range pool.Choices {
		// Where pods only spread over a label, one value for all new nodes would be a needless limit.
		if !slices.ContainsFunc(asked, func(r corev1.NodeSelectorRequirement) bool { return r.Key == key && len(r.Values) > 0 }) {
			continue
		}
		unmet := func(r corev1.NodeSelectorRequirement) bool { return r.Key == key && !meets(&template, r) }
		for _, value := range values {
			if template.Object.Labels[key] = value; !slices.ContainsFunc(asked, unmet) {
				break
			}
		}
	}
	return &template
}

// suits reports whether a pool's taints, size and limits leave room for one pod.
func (s *shape) suits(pool *cluster.Pool) bool {
	return pool.MaxNewNodes > 0 && s.tolerates(pool.Template, true) && !slices.ContainsFunc(s.requests, func(asked cluster.Amount) bool {
		below := func(bound cluster.Amount) bool { return bound.Name == asked.Name && bound.Value < asked.Value }
		if pool.IsUnspecified(asked.Name) {
			return slices.ContainsFunc(pool.Limits, below) || slices.ContainsFunc(pool.Ceiling, below)
		}
		return slices.ContainsFunc(pool.Limits, below) || pool.Template.Allocatable.Of(asked.Name) < asked.Value
	})
}

// unforeseen says why nodes may yet be added that hold the request, or returns "".
func (p *problem) unforeseen(growth cluster.Growth) string {
	if growth.UnknownAutoscaler != "" {
		return growth.UnknownAutoscaler
	}
	var names []string
	rest := *p
	rest.shapes = nil
	for _, s := range p.shapes {
		left := *s
		for _, pool := range growth.Pools {
			if left.Count > 0 && s.mightUse(&pool) {
				left.Count -= s.requests.TimesWithin(pool.Limits, int64(s.Count))
				if !slices.Contains(names, pool.Name) {
					names = append(names, pool.Name)
				}
			}
		}
		if left.Count > 0 {
			rest.shapes = append(rest.shapes, &left)
		}
	}
	if len(names) == 0 {
		return ""
	}
	// The pods that no open pool takes must still fit somewhere.
	if view, _ := rest.grown(growth, 0); len(rest.shapes) > 0 && !rest.needsNeighbours() && rest.fitsEver(view) == no {
		return ""
	}
	return diag.List(names) + " may add nodes that suit, but their size or labels are not fixed"
}

// mightUse reports whether what a pool leaves open could make its nodes right for the pods.
func (s *shape) mightUse(pool *cluster.Pool) bool {
	if !s.suits(pool) || s.Pod.Spec.NodeName != "" {
		return false
	}
	open := slices.ContainsFunc(s.requests, func(asked cluster.Amount) bool { return pool.IsUnspecified(asked.Name) })
	possible := func(r corev1.NodeSelectorRequirement) bool {
		if meets(pool.Template, r) {
			return true
		}
		_, fixed := pool.Template.Object.Labels[r.Key]
		mayHave := !fixed && pool.MayHave != nil && pool.MayHave(r)
		open = open || mayHave
		return mayHave
	}
	all := func(term corev1.NodeSelectorTerm) bool {
		return len(term.MatchFields) == 0 && len(term.MatchExpressions) > 0 &&
			!slices.ContainsFunc(term.MatchExpressions, func(r corev1.NodeSelectorRequirement) bool { return !possible(r) })
	}
	selectors := []*corev1.NodeSelector{cluster.RequiredNodeAffinity(&s.Pod.Spec), selectorOf(s.labelRequirements()...)}
	for _, volume := range s.volumes {
		selectors = append(selectors, volume.written)
	}
	for _, selector := range selectors {
		if selector != nil && !slices.ContainsFunc(selector.NodeSelectorTerms, all) {
			return false
		}
	}
	return open
}
