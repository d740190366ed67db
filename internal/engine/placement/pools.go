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

// maxNewNodes bounds the nodes simulated for one pool. It is the largest cluster that Kubernetes supports.
const maxNewNodes = 5000

// scaleUp reports whether new nodes would let the request start. They are tried beside the cluster as it is,
// and, when the nodes that exist can never hold the request, beside its best case too.
func (p *problem) scaleUp(growth cluster.Growth, alsoBest bool) (result Result, ok bool) {
	view, poolOf := p.withNewNodes(growth, false)
	if len(poolOf) == 0 {
		return result, false
	}
	a, fits := p.pack(scenario{view: view})
	if fits != yes && alsoBest {
		a, fits = p.pack(scenario{view: view, best: true, keepAffinityTargets: p.hasPodAffinity()})
		if fits == maybe {
			p.assume(diag.KnownNodes, searchCutShort)
		}
	}
	if fits != yes {
		return result, false
	}
	if !a.best {
		result = a.fitting()
	}
	result.Outcome = NeedsScaleUp
	for i, pool := range poolOf {
		node := len(p.Cluster.Nodes) + i
		if len(a.onNode[int32(node)]) == 0 {
			continue
		}
		result.NewNodes = append(result.NewNodes, view.Nodes[node])
		if !slices.Contains(result.Pools, pool) {
			result.Pools = append(result.Pools, pool)
		}
	}
	return result, len(result.Pools) > 0
}

// withNewNodes returns the cluster with the nodes that pools of known size could add, and the pool of each.
// For an explanation, every pool with room adds at least one node, so that its labels and size show in the tally.
// That includes a pool of unspecified size which is ruled out.
func (p *problem) withNewNodes(growth cluster.Growth, forExplanation bool) (view *cluster.View, poolOf []string) {
	var nodes []*cluster.Node
	for _, pool := range growth.Pools {
		if pool.Unsized {
			if !forExplanation || slices.ContainsFunc(p.groups, func(g *podGroup) bool { return g.mightUse(&pool) }) {
				continue
			}
			pool.Template = p.largestNode(&pool)
		}
		pool.Template = p.chosenTemplate(&pool)
		count := p.usefulNodes(&pool)
		if forExplanation {
			count = max(count, min(pool.MaxNewNodes, 1))
		}
		for range count {
			// The number keeps the name apart from those that earlier plans have added.
			name := "new node " + strconv.Itoa(len(p.Cluster.Nodes)+len(nodes)+1) + " of " + pool.Name
			nodes = append(nodes, nodeFrom(pool.Template, name))
			poolOf = append(poolOf, pool.Name)
		}
	}
	if len(nodes) == 0 {
		return p.Cluster, nil
	}
	return p.Cluster.Apply(cluster.AddNodes(nodes...)), poolOf
}

// usefulNodes returns how many nodes of a pool to simulate: one for each pod that could use it, within its limit.
func (p *problem) usefulNodes(pool *cluster.Pool) int {
	pods := 0
	for _, g := range p.groups {
		if g.selector.Matches(pool.Template) && g.suits(pool) {
			pods += g.Count
		}
	}
	count := min(pool.MaxNewNodes, pods)
	if count > maxNewNodes {
		p.assume(diag.KnownNodes, pool.Name+" would have to add more than "+strconv.Itoa(maxNewNodes)+" nodes")
	}
	return min(count, maxNewNodes)
}

func nodeFrom(template *cluster.Node, name string) *cluster.Node {
	node := *template
	node.Object = &corev1.Node{ObjectMeta: metav1.ObjectMeta{
		Name: name, Labels: labels.Merge(template.Object.Labels, labels.Set{corev1.LabelHostname: name}),
	}}
	return &node
}

// largestNode stands in for the nodes of an Unsized pool: it has what the pods ask for, within the pool's bounds.
func (p *problem) largestNode(pool *cluster.Pool) *cluster.Node {
	node := *pool.Template
	node.Allocatable = nil
	for _, g := range p.groups {
		node.Allocatable = node.Allocatable.Add(g.requests...)
	}
	for _, bound := range slices.Concat(pool.Ceiling, pool.Limits) {
		excess := max(0, node.Allocatable.Of(bound.Name)-bound.Value)
		node.Allocatable = node.Allocatable.Add(cluster.Amount{Name: bound.Name, Value: -excess})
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
	for _, g := range p.groups {
		asked = append(asked, g.labelRequirements()...)
		for _, selector := range g.volumeSelectors() {
			asked = append(asked, selector.NodeSelectorTerms[0].MatchExpressions...)
		}
		if affinity := cluster.RequiredNodeAffinity(&g.Pod.Spec); affinity != nil && len(affinity.NodeSelectorTerms) > 0 {
			asked = append(asked, affinity.NodeSelectorTerms[0].MatchExpressions...)
		}
	}
	template := *pool.Template
	template.Object = template.Object.DeepCopy()
	for key, values := range pool.Choices {
		// Where pods only spread over a label, one value for all new nodes would be a needless limit.
		namesValues := func(r corev1.NodeSelectorRequirement) bool { return r.Key == key && len(r.Values) > 0 }
		if !slices.ContainsFunc(asked, namesValues) {
			continue
		}
		unmet := func(r corev1.NodeSelectorRequirement) bool { return r.Key == key && !meets(&template, r) }
		for _, value := range values {
			template.Object.Labels[key] = value
			if !slices.ContainsFunc(asked, unmet) {
				break
			}
		}
	}
	return &template
}

// suits reports whether a pool's taints, size and limits leave room for one pod.
func (g *podGroup) suits(pool *cluster.Pool) bool {
	if pool.MaxNewNodes == 0 || g.untolerated(pool.Template.Taints) != nil {
		return false
	}
	return !slices.ContainsFunc(g.requests, func(asked cluster.Amount) bool {
		below := func(bound cluster.Amount) bool { return bound.Name == asked.Name && bound.Value < asked.Value }
		if pool.IsUnspecified(asked.Name) {
			return slices.ContainsFunc(pool.Limits, below) || slices.ContainsFunc(pool.Ceiling, below)
		}
		return slices.ContainsFunc(pool.Limits, below) || pool.Template.Allocatable.Of(asked.Name) < asked.Value
	})
}

// assumeNoOtherNodes records why nodes may yet be added that hold the request, and reports whether any may.
func (p *problem) assumeNoOtherNodes(growth cluster.Growth) bool {
	if len(growth.Assumptions) > 0 {
		p.assume(diag.KnownNodes, growth.Assumptions[0].Reason)
		return true
	}
	names, rest := p.withoutUnspecifiedPools(growth)
	if len(names) == 0 {
		return false
	}
	// The pods that no such pool takes must still fit somewhere.
	if len(rest.groups) > 0 && !rest.hasPodAffinity() {
		if view, _ := rest.withNewNodes(growth, false); rest.fitsEver(view) == no {
			return false
		}
	}
	p.assume(diag.KnownNodes, diag.List(names)+" may add nodes that suit, but their size or labels are not fixed")
	return true
}

// withoutUnspecifiedPools returns the pools that might take some pods, and the problem of the pods that they leave.
func (p *problem) withoutUnspecifiedPools(growth cluster.Growth) (names []string, rest problem) {
	rest = *p
	rest.groups, rest.assumptions = nil, nil
	for _, g := range p.groups {
		left := *g
		for _, pool := range growth.Pools {
			if left.Count <= 0 || !g.mightUse(&pool) {
				continue
			}
			left.Count -= g.requests.TimesWithin(pool.Limits, int64(g.Count))
			if !slices.Contains(names, pool.Name) {
				names = append(names, pool.Name)
			}
		}
		if left.Count > 0 {
			rest.groups = append(rest.groups, &left)
		}
	}
	return names, rest
}

// mightUse reports whether what a pool leaves unspecified could make its nodes right for the pods.
func (g *podGroup) mightUse(pool *cluster.Pool) bool {
	if !g.suits(pool) || g.Pod.Spec.NodeName != "" {
		return false
	}
	unspecified := g.requests.Any(pool.IsUnspecified)
	impossible := func(r corev1.NodeSelectorRequirement) bool {
		if meets(pool.Template, r) {
			return false
		}
		_, fixed := pool.Template.Object.Labels[r.Key]
		mayHave := !fixed && pool.MayHave != nil && pool.MayHave(r)
		unspecified = unspecified || mayHave
		return !mayHave
	}
	possible := func(term corev1.NodeSelectorTerm) bool {
		return len(term.MatchFields) == 0 && len(term.MatchExpressions) > 0 &&
			!slices.ContainsFunc(term.MatchExpressions, impossible)
	}
	selectors := []*corev1.NodeSelector{cluster.RequiredNodeAffinity(&g.Pod.Spec), selectorOf(g.labelRequirements()...)}
	for _, selector := range append(selectors, g.volumeSelectors()...) {
		if selector != nil && !slices.ContainsFunc(selector.NodeSelectorTerms, possible) {
			return false
		}
	}
	return unspecified
}
