package placement

import (
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/willrun/willrun/internal/cluster"
)

// spreadTerm is a topology spread constraint that forbids scheduling.
type spreadTerm struct {
	pods cluster.AffinityTerm
	*corev1.TopologySpreadConstraint
	index int
}

// compileNeighbours reads what a pod asks of other pods.
func (p *problem) compileNeighbours(s *shape) {
	spec := &s.Pod.Spec
	s.avoids = cluster.AffinityTermsOf(s.Pod, cluster.RequiredAntiAffinity(spec))
	if spec.Affinity != nil && spec.Affinity.PodAffinity != nil {
		s.needs = cluster.AffinityTermsOf(s.Pod, spec.Affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution)
	}
	all := slices.Concat(s.avoids, s.needs)
	for i := range spec.TopologySpreadConstraints {
		if written := &spec.TopologySpreadConstraints[i]; written.WhenUnsatisfiable == corev1.DoNotSchedule {
			term := cluster.AffinityTermsOf(s.Pod, []corev1.PodAffinityTerm{
				{TopologyKey: written.TopologyKey, LabelSelector: written.LabelSelector, MatchLabelKeys: written.MatchLabelKeys},
			})[0]
			s.spreads, all = append(s.spreads, spreadTerm{term, written, i}), append(all, term)
		}
	}
	for _, term := range all {
		if term.Unresolved {
			p.doubtIfNot = "a term refers to a label that the pod's controller may add, with a value that is not known yet"
		}
		if term.NamespaceSelector != nil && !term.NamespaceSelector.Empty() && !cluster.RequireKnown[corev1.Namespace](p.Cluster, "") {
			p.doubtIfNot = "a term selects namespaces by their labels, which are not known"
		}
	}
}

// neighbours is the state of a piece's constraints on one board.
type neighbours struct {
	// avoided count pods that must not be near: by the piece's terms first, and then by those of other pods.
	avoided []*counter
	// needed count pods of which one must be near, a counter for each term.
	needed []*counter
	spread []*spreadCounter
	// countedBy are the counters, of any piece, that this piece's pods add to.
	countedBy []*counter
}

// countNeighbours sets up the counters of all pieces.
func (b *board) countNeighbours() {
	for _, p := range b.pieces {
		for i := range p.avoids {
			p.avoided = append(p.avoided, b.count(p, p.avoids[i].TopologyKey, p.avoids[i:i+1], nil))
		}
		b.countRepelling(p)
		for _, term := range p.needs {
			// As in the scheduler, only a pod that meets all of the terms meets any.
			p.needed = append(p.needed, b.count(p, term.TopologyKey, p.needs, nil))
		}
		for i := range p.spreads {
			p.spread = append(p.spread, b.countSpread(p, &p.spreads[i]))
		}
	}
}

// count returns a counter of the pods, running or to be placed, that meet all terms.
func (b *board) count(owner *piece, key string, terms []cluster.AffinityTerm, c *counter) *counter {
	if c == nil {
		c = newCounter(b.view.Domains(key))
	}
	for pod := range b.view.Selected(&terms[0]) {
		if b.present(pod.Pod) && (c.counted == nil || !pod.Terminating) && b.selectsAll(terms[1:], pod.Namespace, &pod.Labels) {
			c.addRunning(pod, b.priority)
		}
	}
	for _, p := range b.pieces {
		if b.selectsAll(terms, p.Pod.Namespace, labels.Set(p.Pod.Labels)) {
			p.countedBy = append(p.countedBy, c)
			c.self = c.self || p == owner
		}
	}
	return c
}

func (p *problem) selectsAll(terms []cluster.AffinityTerm, namespace string, podLabels labels.Labels) bool {
	for i := range terms {
		if !p.Cluster.Selects(&terms[i], namespace, podLabels) {
			return false
		}
	}
	return true
}

// countRepelling adds the anti-affinity that other pods, running or to be placed, have against a piece.
func (b *board) countRepelling(p *piece) {
	if b.OtherScheduler || p.Pod.Spec.NodeName != "" {
		return
	}
	own := len(p.avoided)
	counterFor := func(term *cluster.AffinityTerm) *counter {
		if !b.view.Selects(term, p.Pod.Namespace, labels.Set(p.Pod.Labels)) {
			return nil
		}
		domains := b.view.Domains(term.TopologyKey)
		at := slices.IndexFunc(p.avoided[own:], func(c *counter) bool { return c.domains == domains })
		if at < 0 {
			at, p.avoided = len(p.avoided)-own, append(p.avoided, newCounter(domains))
		}
		return p.avoided[own+at]
	}
	for _, pod := range b.view.PodsWithAntiAffinity() {
		for i := range pod.AntiAffinity {
			if c := counterFor(&pod.AntiAffinity[i]); c != nil && b.present(pod.Pod) {
				c.addRunning(pod, b.priority)
			}
		}
	}
	for _, other := range b.pieces {
		for i := range other.avoids {
			if other == p {
				break
			}
			if c := counterFor(&other.avoids[i]); c != nil {
				other.countedBy = append(other.countedBy, c)
			}
		}
	}
}

// countSpread counts pods only on the nodes that the constraint's policies include.
func (b *board) countSpread(p *piece, term *spreadTerm) *spreadCounter {
	c := newCounter(b.view.Domains(term.TopologyKey))
	c.counted = make([]bool, len(b.view.Nodes))
	spread := &spreadCounter{counter: c, term: term, open: make([]bool, len(c.counts))}
	var keyed []*cluster.Domains
	for _, other := range p.spreads {
		keyed = append(keyed, b.view.Domains(other.TopologyKey))
	}
	const honor, ignore = corev1.NodeInclusionPolicyHonor, corev1.NodeInclusionPolicyIgnore
	for _, class := range b.view.Classes(p.keys) {
		if ptr.Deref(term.NodeAffinityPolicy, honor) == honor && !p.selector.Matches(class.Sample) ||
			ptr.Deref(term.NodeTaintsPolicy, ignore) == honor && !p.tolerates(class.Sample, b.best) {
			continue
		}
		for _, node := range class.Members {
			if !slices.ContainsFunc(keyed, func(d *cluster.Domains) bool { return d.Of[node] < 0 }) {
				c.counted[node], spread.open[c.domains.Of[node]] = true, true
			}
		}
	}
	b.count(p, term.TopologyKey, []cluster.AffinityTerm{term.pods}, c)
	if term.pods.Selector.Empty() {
		// The scheduler counts no pod for a selector that matches all.
		clear(c.counted)
		clear(c.counts)
	}
	return spread
}

// startsAnywhere reports whether a piece needs pods like its own, and would be the first of them.
func (n *neighbours) startsAnywhere() bool {
	return len(n.needed) > 0 && n.needed[0].self && !slices.ContainsFunc(n.needed, func(c *counter) bool { return c.total > 0 })
}

// allowed returns how many pods of a piece its neighbours let onto a node at once.
func (b *board) allowed(p *piece, node int32) int {
	most := math.MaxInt32
	for _, c := range p.avoided {
		if near, keyed := c.near(node, b.evictBelow); near > 0 {
			return 0
		} else if keyed && c.self {
			most = 1
		}
	}
	if !b.hasNeeded(p, node) {
		return 0
	}
	for _, c := range p.spread {
		most = min(most, c.allowed(node, b.evictBelow))
	}
	return most
}

func (b *board) hasNeeded(p *piece, node int32) bool {
	// Before it preempts, the scheduler tries the node without all pods of lower priority, needed ones too.
	evictBelow := b.priority
	if b.best || b.evictBelow == noEviction {
		evictBelow = noEviction
	}
	met, elsewhere := true, 0
	for _, c := range p.needed {
		near, keyed := c.near(node, evictBelow)
		if !keyed {
			return false
		}
		all, _ := c.near(node, noEviction)
		met, elsewhere = met && near > 0, elsewhere+c.total-(all-near)
	}
	// The first pod that needs pods like itself may go anywhere.
	return met || elsewhere == 0 && p.needed[0].self
}

func (p *problem) needsNeighbours() bool {
	return slices.ContainsFunc(p.shapes, func(s *shape) bool { return len(s.needs) > 0 })
}

// isNeighbour reports whether some of the request's pods must be near this one.
func (p *problem) isNeighbour(pod *cluster.Pod) bool {
	return slices.ContainsFunc(p.shapes, func(s *shape) bool {
		return len(s.needs) > 0 && p.selectsAll(s.needs, pod.Namespace, &pod.Labels)
	})
}
